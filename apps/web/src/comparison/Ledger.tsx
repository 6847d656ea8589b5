import type { Finding } from '@precedent/contracts';
import { Bookmark, EyeOff, type LucideIcon, Minus, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { SeverityIcon } from '../review/findings/SeverityMark.js';
import { Path, Prose } from '../ui/index.js';
import { SIDE_NAMES, type Side } from './Halves.js';
import styles from './Ledger.module.css';
import { pairId } from './PairRow.js';
import type { Pair, Pairs } from './pairs.js';

/** The whole difference at a glance, one line for each issue. A line leads to its details. */
export function Ledger({
  pairs: { added, silenced, backed, unchanged, unexplained },
}: {
  pairs: Pairs;
}): ReactNode {
  const lines = [
    ...added.map((pair) => ({ pair, mark: <Mark icon={Plus} word="added" /> })),
    ...silenced.map((pair) => ({ pair, mark: <Mark icon={EyeOff} word="silenced" /> })),
    ...backed.map((pair) => ({ pair, mark: <Mark icon={Bookmark} word="backed" /> })),
    ...[...unchanged, ...unexplained].map((pair) => ({ pair, mark: undefined })),
  ];
  if (lines.length === 0) return null;
  return (
    <ul aria-label="At a glance" className={styles.ledger}>
      {lines.map(({ pair, mark }) => (
        <li key={pair.finding.id}>
          <button type="button" onClick={() => show(pair)}>
            <Entry side="without" said={pair.without} otherwise="Not raised" />
            <Entry
              side="with"
              said={pair.with}
              otherwise={pair.withheld ? 'Withheld' : 'Not raised'}
              mark={mark}
            />
          </button>
        </li>
      ))}
    </ul>
  );
}

function show(pair: Pair): void {
  const details = document.getElementById(pairId(pair));
  details?.scrollIntoView({ block: 'center' });
  details?.focus({ preventScroll: true });
}

interface EntryProps {
  side: Side;
  said: Finding | undefined;
  otherwise: string;
  mark?: ReactNode;
}

function Entry({ side, said, otherwise, mark }: EntryProps): ReactNode {
  return (
    <span className={styles.entry} data-said={said !== undefined}>
      <span className="sr-only">{SIDE_NAMES[side]}:</span>
      {said ? <SeverityIcon finding={said} /> : <Minus aria-hidden />}
      <span className="truncate">{said ? <Prose>{said.title}</Prose> : otherwise}</span>
      {said && said.path !== '' && (
        <Path path={said.path.slice(said.path.lastIndexOf('/') + 1)} line={said.line} />
      )}
      {mark}
    </span>
  );
}

function Mark({ icon: Icon, word }: { icon: LucideIcon; word: string }): ReactNode {
  return (
    <small>
      <Icon aria-hidden />
      {word}
    </small>
  );
}
