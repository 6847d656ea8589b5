import { clsx } from 'clsx';
import { type ReactNode, useRef } from 'react';
import { Link } from 'wouter';
import { useKeys } from './keys.js';
import styles from './List.module.css';

/** `j` and `k` move the focus through its rows, and Enter follows one. */
export function List({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const list = useRef<HTMLUListElement>(null);
  const move = (step: number): void => {
    const rows = [...(list.current?.querySelectorAll<HTMLElement>('[data-row]') ?? [])];
    const at = rows.findIndex((row) => row === document.activeElement);
    rows[Math.max(at + step, 0)]?.focus();
  };
  useKeys([
    { keys: 'j', does: 'Next row', run: () => move(1) },
    { keys: 'k', does: 'Previous row', run: () => move(-1) },
  ]);
  return (
    <ul ref={list} aria-label={label}>
      {children}
    </ul>
  );
}

interface RowProps {
  href: string;
  current?: boolean;
  className?: string;
  children: ReactNode;
}

export function ListRow({ href, current, className, children }: RowProps): ReactNode {
  return (
    <li>
      <Link
        data-row
        href={href}
        aria-current={current ? 'true' : undefined}
        className={clsx(styles.row, className)}
      >
        {children}
      </Link>
    </li>
  );
}
