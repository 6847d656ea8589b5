import type { Finding, Severity } from '@precedent/contracts';
import { clsx } from 'clsx';
import { BookMarked, Circle, type LucideIcon, OctagonAlert, Triangle } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge, type Tone, toneClass } from '../../ui/index.js';
import styles from './Finding.module.css';

type Ranked = Pick<Finding, 'severity' | 'convention'>;
type Rank = Severity | 'convention';

const LOOKS: Record<Rank, { Icon: LucideIcon; tone: Tone; label: string }> = {
  blocker: { Icon: OctagonAlert, tone: 'red', label: 'Blocker' },
  major: { Icon: Triangle, tone: 'amber', label: 'Major' },
  minor: { Icon: Circle, tone: 'neutral', label: 'Minor' },
  convention: { Icon: BookMarked, tone: 'neutral', label: 'Convention' },
};
const WORST_FIRST = ['blocker', 'major', 'minor', 'convention'] as const;

function rankOf({ severity, convention }: Ranked): Rank {
  return convention ? 'convention' : severity;
}

export function SeverityBadge({ severity }: { severity: Severity }): ReactNode {
  const { Icon, tone, label } = LOOKS[severity];
  return (
    <Badge tone={tone} icon={Icon}>
      {label}
    </Badge>
  );
}

export function SeverityIcon({ finding }: { finding: Ranked }): ReactNode {
  const { Icon, tone, label } = LOOKS[rankOf(finding)];
  return <Icon role="img" aria-label={label} className={clsx(styles.severity, toneClass(tone))} />;
}

export function SeverityCounts({ findings }: { findings: readonly Ranked[] }): ReactNode {
  return WORST_FIRST.map((rank) => {
    const total = findings.filter((finding) => rankOf(finding) === rank).length;
    const { Icon, tone } = LOOKS[rank];
    const isNoun = rank === 'blocker' || rank === 'convention';
    return (
      total > 0 && (
        <Badge key={rank} tone={tone} icon={Icon}>
          {total} {isNoun && total > 1 ? `${rank}s` : rank}
        </Badge>
      )
    );
  });
}
