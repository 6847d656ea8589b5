import type { Finding } from '@precedent/contracts';
import type { ReactNode } from 'react';
import { spellHidden } from '../../code/hidden-characters.js';
import { setParams } from '../../ui/index.js';
import { cardClass, FindingBody } from './FindingBody.js';
import { VerdictBar } from './VerdictBar.js';
import { useStandings } from './verdicts.js';

export const cardId = (findingId: string): string => `finding-${findingId}`;

export function FindingCard({ finding, isSelected }: { finding: Finding; isSelected: boolean }): ReactNode {
  const { scope } = useStandings();
  return (
    <article
      id={cardId(finding.id)}
      tabIndex={-1}
      aria-label={spellHidden(finding.title)}
      aria-current={isSelected || undefined}
      className={cardClass(finding)}
      onFocus={() => {
        if (!isSelected) setParams({ finding: finding.id });
      }}
    >
      <FindingBody finding={finding} scope={scope} />
      <VerdictBar finding={finding} hasKeys={isSelected} />
    </article>
  );
}
