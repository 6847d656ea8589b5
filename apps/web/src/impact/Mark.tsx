import type { ReactNode } from 'react';
import styles from './Impact.module.css';
import { SHAPES } from './picture/shapes.js';

export function Mark({ shape }: { shape: keyof typeof SHAPES }): ReactNode {
  return (
    <svg aria-hidden viewBox="0 0 12 12" className={styles.mark} data-shape={shape}>
      <path d={SHAPES[shape]} />
    </svg>
  );
}
