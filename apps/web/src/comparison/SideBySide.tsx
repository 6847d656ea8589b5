import type { Comparison } from '@precedent/api/browser';
import { Bookmark, Equal, EyeOff, type LucideIcon, Plus, Shuffle } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { Precedents } from '../review/Precedents.js';
import { useKeys } from '../ui/index.js';
import styles from './Comparison.module.css';
import { HalfHead, HalfSummary } from './Halves.js';
import { Ledger } from './Ledger.js';
import { PairRow, Silenced } from './PairRow.js';
import { headlineOf, type Pairs, pairsOf } from './pairs.js';

const GROUPS: { name: keyof Pairs; Icon: LucideIcon; title: string; meaning: string; isMemory: boolean }[] = [
  {
    name: 'added',
    Icon: Plus,
    title: 'Added by memory',
    meaning: 'Raised only with memory, and citing it.',
    isMemory: true,
  },
  {
    name: 'silenced',
    Icon: EyeOff,
    title: 'Silenced by memory',
    meaning: 'The team has already said no to these.',
    isMemory: true,
  },
  {
    name: 'backed',
    Icon: Bookmark,
    title: 'Backed by a precedent',
    meaning: 'Raised either way. Memory shows that the team has been here before.',
    isMemory: true,
  },
  {
    name: 'unchanged',
    Icon: Equal,
    title: 'Raised either way',
    meaning: 'Memory had no part in these.',
    isMemory: false,
  },
  {
    name: 'unexplained',
    Icon: Shuffle,
    title: 'Other differences',
    meaning: 'No memory accounts for these, so it gets no credit. A model’s answers vary.',
    isMemory: false,
  },
];

export function SideBySide({ comparison }: { comparison: Comparison }): ReactNode {
  const { without, with: remembering, isFair } = comparison;
  const { scope, precedents, model } = remembering;
  const pairs = pairsOf(comparison);
  const cited = new Set(
    [...remembering.findings.flatMap(({ citations }) => citations), ...remembering.withheld].map(
      ({ memoryId }) => memoryId,
    ),
  );
  const alsoWithheld = remembering.withheld.filter(
    ({ findingId, memoryId }) => memoryId && !without.findings.some(({ id }) => id === findingId),
  );
  const uncited = precedents.filter(({ memoryId }) => !cited.has(memoryId));

  const page = useRef<HTMLElement>(null);
  const move = (step: number): void => {
    const rows = [...(page.current?.querySelectorAll('article') ?? [])];
    const row = rows[Math.max(rows.findIndex((one) => one.contains(document.activeElement)) + step, 0)];
    row?.focus({ preventScroll: true });
    row?.scrollIntoView({ block: 'center' });
  };
  useKeys([
    { keys: 'j', does: 'Next finding', run: () => move(1) },
    { keys: 'k', does: 'Previous finding', run: () => move(-1) },
  ]);

  return (
    <section ref={page} aria-label="Side by side" tabIndex={0} className={styles.scroller}>
      <div className={styles.page}>
        <div className={styles.headline}>
          <h2>{headlineOf(pairs, isFair)}</h2>
          <p>
            {isFair
              ? 'The same change, reviewed twice. Nothing was posted.'
              : 'A review that fell short may have missed what the other found. Nothing was posted.'}
            {model === null &&
              ' No model read the code, so this shows only what secrets, checks and history find.'}
          </p>
        </div>
        <div className={styles.heads}>
          <HalfHead side="without" review={without} />
          <HalfHead side="with" review={remembering} />
        </div>
        <div className={styles.summaries}>
          <HalfSummary side="without" review={without} />
          <HalfSummary side="with" review={remembering} />
        </div>
        <Ledger pairs={pairs} />
        {GROUPS.filter(({ name }) => pairs[name].length > 0).map(
          ({ name, Icon, title, meaning, isMemory }) => (
            <section key={name} aria-label={title} className={styles.group}>
              <div className={styles.groupHead} data-memory={isMemory}>
                <Icon aria-hidden />
                <h2>
                  {title} <span>{pairs[name].length}</span>
                </h2>
                {isFair && <p>{meaning}</p>}
              </div>
              {pairs[name].map((pair) => (
                <PairRow key={pair.finding.id} pair={pair} scope={scope} />
              ))}
            </section>
          ),
        )}
        {alsoWithheld.length > 0 && (
          <section aria-label="Also withheld" className={styles.group}>
            <div className={styles.groupHead}>
              <EyeOff aria-hidden />
              <h2>
                Also withheld <span>{alsoWithheld.length}</span>
              </h2>
              {isFair && <p>Found only with memory and then held back, so neither review raises them.</p>}
            </div>
            {alsoWithheld.map((withheld) => (
              <Silenced key={withheld.findingId} withheld={withheld} scope={scope} hasPlace />
            ))}
          </section>
        )}
        {uncited.length > 0 && (
          <section aria-label="Also recalled" className={styles.group}>
            <div className={styles.groupHead}>
              <Bookmark aria-hidden />
              <h2>
                Also recalled <span>{uncited.length}</span>
              </h2>
              <p>Close to this change, and cited by no finding.</p>
            </div>
            <div className={styles.recalled}>
              <Precedents precedents={uncited} scope={scope} />
            </div>
          </section>
        )}
      </div>
    </section>
  );
}
