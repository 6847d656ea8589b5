import type { ReactNode } from 'react';
import styles from './Panel.module.css';

/** A titled list in the panel. Its children are list items. */
export function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className={styles.part}>
      <h3>{title}</h3>
      <ul aria-label={title}>{children}</ul>
    </div>
  );
}
