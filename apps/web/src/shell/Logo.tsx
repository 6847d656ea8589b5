import type { ReactNode } from 'react';
import styles from './Shell.module.css';

export function Logo(): ReactNode {
  return (
    <span className={styles.logo}>
      <img src="/favicon.svg" alt="" width={20} height={20} />
      Precedent
    </span>
  );
}
