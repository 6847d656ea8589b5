import { clsx } from 'clsx';
import { type ReactNode, useEffect } from 'react';
import styles from './Page.module.css';

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Precedent`;
  }, [title]);
}

/** The bar at the top of a page. It also names the browser's tab. */
export function PageHeader({
  title,
  children,
  actions,
}: {
  title: string;
  children?: ReactNode;
  actions?: ReactNode;
}): ReactNode {
  useTitle(title);
  return (
    <header className={styles.header}>
      <h1>{title}</h1>
      {children}
      {actions && <div className={styles.actions}>{actions}</div>}
    </header>
  );
}

export function Toolbar({ children }: { children: ReactNode }): ReactNode {
  return <div className={styles.toolbar}>{children}</div>;
}

/** A padded column of sections. `narrow` holds it to a width for reading. */
export function PageBody({ narrow, children }: { narrow?: boolean; children: ReactNode }): ReactNode {
  return <div className={clsx(styles.body, narrow && styles.narrow)}>{children}</div>;
}

export function Section({
  title,
  aside,
  children,
}: {
  title: ReactNode;
  aside?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <section className={styles.section}>
      <div className={styles.heading}>
        <h2>{title}</h2>
        {aside && <span className="muted">{aside}</span>}
      </div>
      {children}
    </section>
  );
}
