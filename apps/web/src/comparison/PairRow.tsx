import type { Finding, Withheld } from '@precedent/contracts';
import { EyeOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { spellHidden } from '../code/hidden-characters.js';
import { Excerpt } from '../review/diff/Excerpt.js';
import { Citation } from '../review/findings/Citation.js';
import { cardClass, FindingBody } from '../review/findings/FindingBody.js';
import { Badge, ExternalLink, Path, Prose } from '../ui/index.js';
import shared from './Comparison.module.css';
import { SIDE_NAMES, type Side } from './Halves.js';
import styles from './PairRow.module.css';
import type { Pair } from './pairs.js';

export const pairId = ({ finding }: Pair): string => `pair-${finding.id}`;

/** The code once, since both halves read the same, and under it what each said. */
export function PairRow({ pair, scope }: { pair: Pair; scope: string }): ReactNode {
  const { finding, withheld } = pair;
  const cell = (side: Side, said: Finding | undefined, otherwise: ReactNode): ReactNode => (
    <div role="group" aria-label={SIDE_NAMES[side]} className={styles.cell} data-side={side}>
      <span className={shared.sideLabel}>{SIDE_NAMES[side]}</span>
      {said ? (
        <div className={cardClass(said)}>
          <FindingBody finding={said} scope={scope} />
        </div>
      ) : (
        otherwise
      )}
    </div>
  );
  const silence = <p className={styles.silence}>Not raised</p>;
  return (
    <article id={pairId(pair)} tabIndex={-1} aria-label={spellHidden(finding.title)} className={styles.pair}>
      <div className={styles.place}>
        {finding.path ? <Path path={finding.path} line={finding.line} /> : 'Commit message'}
      </div>
      <Excerpt finding={finding} />
      <div className={styles.cells}>
        {cell('without', pair.without, silence)}
        {cell('with', pair.with, withheld ? <Silenced withheld={withheld} scope={scope} /> : silence)}
      </div>
    </article>
  );
}

export function Silenced({
  withheld,
  scope,
  hasPlace,
}: {
  withheld: Withheld;
  scope: string;
  hasPlace?: boolean;
}): ReactNode {
  const { title, reason, memoryId, url, path, line } = withheld;
  return (
    <div className={styles.silenced}>
      <div>
        <Badge tone="memory" icon={EyeOff}>
          Withheld
        </Badge>
        <s>
          <Prose>{title}</Prose>
        </s>
        {hasPlace && path && <Path path={path} line={line} />}
        {!memoryId && (
          <ExternalLink href={url}>
            <Prose>{reason}</Prose>
          </ExternalLink>
        )}
      </div>
      {memoryId && <Citation citation={{ memoryId, label: reason, url }} scope={scope} />}
    </div>
  );
}
