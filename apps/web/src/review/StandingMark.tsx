import { clsx } from 'clsx';
import {
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleHelp,
  CircleX,
  type LucideIcon,
  TriangleAlert,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge, type Tone, toneClass } from '../ui/index.js';
import styles from './Review.module.css';
import { type Outcome, type Standing, standingOf } from './standing.js';

const LOOKS: Record<Standing, { Icon: LucideIcon; tone: Tone; label: string }> = {
  failed: { Icon: CircleX, tone: 'red', label: 'Failed' },
  partial: { Icon: TriangleAlert, tone: 'amber', label: 'Partial' },
  unread: { Icon: CircleDashed, tone: 'neutral', label: 'No model' },
  findings: { Icon: CircleDot, tone: 'blue', label: 'Has findings' },
  unsettled: { Icon: CircleHelp, tone: 'neutral', label: 'Complete' },
  clean: { Icon: CircleCheck, tone: 'green', label: 'Clean' },
};

export function StandingIcon({ review }: { review: Outcome }): ReactNode {
  const { Icon, tone, label } = LOOKS[standingOf(review)];
  return <Icon role="img" aria-label={label} className={clsx(styles.standing, toneClass(tone))} />;
}

/** Says in a word why a review is less than a whole one, if it is. */
export function Shortfall({ review }: { review: Outcome }): ReactNode {
  const standing = standingOf(review);
  const { tone, label } = LOOKS[standing];
  return ['failed', 'partial', 'unread'].includes(standing) && <Badge tone={tone}>{label}</Badge>;
}
