import type { Finding } from '@precedent/contracts';
import { Bookmark, Check, CircleX, File, FileMinus, FilePlus, X } from 'lucide-react';
import { memo, type ReactNode, useState } from 'react';
import { spellHidden } from '../code/hidden-characters.js';
import { count, plural, Prose, SearchInput, Text } from '../ui/index.js';
import styles from './Changes.module.css';
import { sheetId } from './diff/FileSheet.js';
import type { Sheet } from './diff/sheets.js';
import { SeverityIcon } from './findings/SeverityMark.js';
import { useStandings } from './findings/verdicts.js';

interface Props {
  sheets: readonly Sheet[];
  selected: string;
  onSelect: (findingId: string) => void;
}

/** The files, each with its findings. */
export function Outline({ sheets, selected, onSelect }: Props): ReactNode {
  const [filter, setFilter] = useState('');
  const shown = sheets.filter(({ path }) => path.toLowerCase().includes(filter.trim().toLowerCase()));
  const total = (side: 'additions' | 'deletions'): string =>
    count(sheets.reduce((sum, { diff }) => sum + (diff?.[side] ?? 0), 0));
  return (
    <nav aria-label="Files and findings" className={styles.outline}>
      <div className={styles.filter}>
        <SearchInput label="Filter files" value={filter} onChange={setFilter} />
        <p>
          {plural(sheets.filter(({ coverage }) => coverage).length, 'file')}
          {sheets.some(({ diff }) => diff) && (
            <span className="mono">
              +{total('additions')} −{total('deletions')}
            </span>
          )}
        </p>
      </div>
      <ul>
        {shown.map((sheet) => (
          <li key={sheet.path}>
            <FileEntry sheet={sheet} />
            {sheet.findings.map((finding) => (
              <button
                key={finding.id}
                type="button"
                className={styles.finding}
                aria-current={finding.id === selected || undefined}
                ref={finding.id === selected ? keepInView : undefined}
                onClick={() => onSelect(finding.id)}
              >
                <FindingEntry finding={finding} />
              </button>
            ))}
          </li>
        ))}
        {shown.length === 0 && <li className={styles.none}>No file matches.</li>}
      </ul>
    </nav>
  );
}

function keepInView(entry: HTMLElement | null): void {
  entry?.scrollIntoView({ block: 'nearest' });
}

const FileEntry = memo(function FileEntry({ sheet: { path, diff, coverage } }: { sheet: Sheet }): ReactNode {
  const Icon = diff?.change === 'added' ? FilePlus : diff?.change === 'deleted' ? FileMinus : File;
  const nameAt = path.lastIndexOf('/');
  const show = (): void => {
    const sheet = document.getElementById(sheetId(path));
    sheet?.scrollIntoView();
    sheet?.focus({ preventScroll: true });
  };
  return (
    <button
      type="button"
      className={styles.file}
      title={spellHidden(path)}
      data-status={coverage?.status}
      onClick={show}
    >
      {coverage?.status === 'failed' ? (
        <CircleX role="img" aria-label="Not reviewed" />
      ) : (
        <Icon aria-hidden />
      )}
      <span className="truncate">
        <Text>{path.slice(nameAt + 1) || 'Commit message'}</Text>{' '}
        <small>
          <Text>{path.slice(0, Math.max(nameAt, 0))}</Text>
        </small>
      </span>
    </button>
  );
});

const FindingEntry = memo(function FindingEntry({ finding }: { finding: Finding }): ReactNode {
  const verdict = useStandings().verdicts?.verdicts.find(
    ({ findingId }) => findingId === finding.id,
  )?.verdict;
  return (
    <>
      {verdict === 'accept' && <Check role="img" aria-label="Accepted" />}
      {verdict === 'reject' && <X role="img" aria-label="Rejected" />}
      {!verdict && <SeverityIcon finding={finding} />}
      <span data-verdict={verdict}>
        <Prose>{finding.title}</Prose>
      </span>
      {finding.citations.length > 0 && (
        <Bookmark role="img" aria-label="Cites a precedent" className={styles.cites} />
      )}
    </>
  );
});
