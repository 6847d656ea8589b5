import type { Severity } from '@precedent/contracts';
import { clsx } from 'clsx';
import { Circle, type LucideIcon, OctagonAlert, Triangle } from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge, type Tone, toneClass } from '../../ui/index.js';
import styles from './Finding.module.css';

const LOOKS: Record<Severity, { Icon: LucideIcon; tone: Tone; label: string }> = {
  blocker: { Icon: OctagonAlert, tone: 'red', label: 'Blocker' },
  major: { Icon: Triangle, tone: 'amber', label: 'Major' },
  minor: { Icon: Circle, tone: 'neutral', label: 'Minor' },
};
const WORST_FIRST = ['blocker', 'major', 'minor'] as const;

export function SeverityBadge({ severity }: { severity: Severity }): ReactNode {
  const { Icon, tone, label } = LOOKS[severity];
  return (
    <Badge tone={tone} icon={Icon}>
      {label}
    </Badge>
  );
}

export function SeverityIcon({ severity }: { severity: Severity }): ReactNode {
  const { Icon, tone, label } = LOOKS[severity];
  return <Icon role="img" aria-label={label} className={clsx(styles.severity, toneClass(tone))} />;
}

export function SeverityCounts({ findings }: { findings: readonly { severity: Severity }[] }): ReactNode {
  return WORST_FIRST.map((severity) => {
    const total = findings.filter((finding) => finding.severity === severity).length;
    const { Icon, tone } = LOOKS[severity];
    return (
      total > 0 && (
        <Badge key={severity} tone={tone} icon={Icon}>
          {total} {severity === 'blocker' && total > 1 ? 'blockers' : severity}
        </Badge>
      )
    );
  });
}
