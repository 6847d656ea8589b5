import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './States.module.css';

export function Spinner(): ReactNode {
  return <LoaderCircle aria-hidden className={styles.spinner} />;
}
