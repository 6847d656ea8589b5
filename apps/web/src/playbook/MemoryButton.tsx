import type { ReactNode } from 'react';
import { useOpenMemory } from '../shell/index.js';
import { Prose } from '../ui/index.js';
import styles from './Playbook.module.css';

export function MemoryButton({ scope, id, label }: { scope: string; id: string; label: string }): ReactNode {
  const openMemory = useOpenMemory();
  return (
    <button type="button" className={styles.open} onClick={() => openMemory({ scope, id })}>
      <Prose>{label}</Prose>
    </button>
  );
}
