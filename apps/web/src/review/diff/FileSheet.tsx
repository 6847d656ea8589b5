import type { Finding } from '@precedent/contracts';
import { ChevronDown, ChevronRight } from 'lucide-react';
import { Fragment, memo, type ReactNode, useState } from 'react';
import { Badge, count, IconButton, Path, Text } from '../../ui/index.js';
import { FindingCard } from '../findings/FindingCard.js';
import styles from './Diff.module.css';
import { Excerpt } from './Excerpt.js';
import { LINE_HEIGHT, Lines } from './Lines.js';
import type { Sheet } from './sheets.js';

interface Props {
  sheet: Sheet;
  /** Set only on the sheet that holds the selected finding, so that the others need not be drawn again. */
  selected: string | undefined;
}

export const sheetId = (path: string): string => `file-${encodeURIComponent(path)}`;

export const FileSheet = memo(function FileSheet({ sheet, selected }: Props): ReactNode {
  const { path, diff, coverage, parts, outside, flagged } = sheet;
  const [isFolded, setIsFolded] = useState(false);
  const [lastSelected, setLastSelected] = useState(selected);
  if (selected !== lastSelected) {
    setLastSelected(selected);
    if (selected) setIsFolded(false);
  }
  const card = (finding: Finding): ReactNode => (
    <div key={finding.id} className={styles.inset}>
      <FindingCard finding={finding} isSelected={finding.id === selected} />
    </div>
  );
  const isUnread = coverage?.status === 'failed' || coverage?.status === 'skipped';
  const note =
    (isUnread ? coverage.reason : undefined) ??
    diff?.omitted ??
    (diff?.hunks.length === 0 ? 'No line of it changed.' : undefined);
  return (
    <div
      id={sheetId(path)}
      tabIndex={-1}
      className={styles.sheet}
      style={{ containIntrinsicHeight: `auto ${heightOf(sheet)}px` }}
    >
      <div className={styles.header}>
        <IconButton
          small
          icon={isFolded ? ChevronRight : ChevronDown}
          label={isFolded ? 'Show this file' : 'Fold this file'}
          aria-expanded={!isFolded}
          onClick={() => setIsFolded(!isFolded)}
        />
        <h2>{path ? <Path path={path} /> : 'Commit message'}</h2>
        <Marks sheet={sheet} />
      </div>
      <div hidden={isFolded} className={styles.content}>
        {note && (
          <p className={styles.note}>
            <Text>{note}</Text>
          </p>
        )}
        {parts.map((part, index) => {
          if (part.kind === 'finding') return card(part.finding);
          if (part.kind === 'lines') return <Lines key={index} run={part} path={path} flagged={flagged} />;
          const { oldStart, oldCount, newStart, newCount } = part.hunk;
          const isWholeFile = oldStart === 0 || newStart === 0;
          return (
            !isWholeFile && (
              <div
                key={index}
                className={styles.hunk}
              >{`@@ −${oldStart},${oldCount} +${newStart},${newCount} @@`}</div>
            )
          );
        })}
        {outside.map((finding) => (
          <Fragment key={finding.id}>
            {path && parts.length > 0 && <div className={styles.hunk}>Outside the diff</div>}
            <Excerpt finding={finding} />
            {card(finding)}
          </Fragment>
        ))}
      </div>
    </div>
  );
});

/** A guess, which stands in for the file until it has been near the window. */
function heightOf({ diff, findings }: Sheet): number {
  const rows = diff?.hunks.reduce((sum, { lines }) => sum + lines.length + 1, 0) ?? 0;
  return 36 + Math.max(rows, 2) * LINE_HEIGHT + findings.length * 190;
}

function Marks({ sheet: { path, diff, coverage } }: { sheet: Sheet }): ReactNode {
  return (
    <>
      {diff && diff.change !== 'modified' && (
        <span className="muted truncate">
          {diff.change}
          {diff.oldPath && <Text>{` from ${diff.oldPath}`}</Text>}
        </span>
      )}
      <span className={styles.marks}>
        {path && !coverage && !diff && <Badge>Not changed</Badge>}
        {coverage?.status === 'failed' && <Badge tone="red">Not reviewed</Badge>}
        {coverage?.status === 'skipped' && <Badge>Skipped</Badge>}
        {coverage?.status === 'cached' && <Badge title={coverage.reason}>Reused</Badge>}
        {diff && diff.additions > 0 && <span className={styles.additions}>+{count(diff.additions)}</span>}
        {diff && diff.deletions > 0 && <span className={styles.deletions}>−{count(diff.deletions)}</span>}
      </span>
    </>
  );
}
