import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './Badge.module.css';

export type Tone = 'neutral' | 'memory' | 'red' | 'amber' | 'green' | 'blue';

/** Sets `--tone`, `--tone-bg` and `--tone-border` for an element and all inside it. */
export function toneClass(tone: Tone): string | undefined {
  return styles[tone];
}

interface BadgeProps {
  tone?: Tone;
  icon?: LucideIcon;
  title?: string;
  children: ReactNode;
}

export function Badge({ tone = 'neutral', icon: Icon, title, children }: BadgeProps): ReactNode {
  return (
    <span className={clsx(styles.badge, toneClass(tone))} title={title}>
      {Icon && <Icon aria-hidden />}
      {children}
    </span>
  );
}
