import type { UseQueryResult } from '@tanstack/react-query';
import { clsx } from 'clsx';
import { CircleAlert, Info, Lock, type LucideIcon, SearchX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { explain, statusOf } from '../api/api-error.js';
import { type Tone, toneClass } from './Badge.js';
import { Button } from './Button.js';
import styles from './States.module.css';

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Icon, title, children, action }: EmptyProps): ReactNode {
  return (
    <div className={styles.empty}>
      <span className={styles.emblem}>
        <Icon aria-hidden />
      </span>
      <h2>{title}</h2>
      {children && <p>{children}</p>}
      {action && <div className={styles.action}>{action}</div>}
    </div>
  );
}

export function Loading({ label = 'Loading', rows = 5 }: { label?: string; rows?: number }): ReactNode {
  return (
    <div role="status" aria-busy className={styles.loading}>
      <span className="sr-only">{label}</span>
      {Array.from({ length: rows }, (_, row) => (
        <i key={row} />
      ))}
    </div>
  );
}

export function ErrorState({ error, retry }: { error: unknown; retry?: () => unknown }): ReactNode {
  const status = statusOf(error);
  const [icon, title] =
    status === 403
      ? [Lock, 'Your role does not allow this']
      : status === 404
        ? [SearchX, 'Not found']
        : [CircleAlert, 'This could not be loaded'];
  const mayHelp = retry && status !== 403 && status !== 404;
  return (
    <div role="alert">
      <Empty
        icon={icon}
        title={title}
        action={mayHelp && <Button onClick={() => void retry()}>Try again</Button>}
      >
        {explain(error)}
      </Empty>
    </div>
  );
}

/** The loading and error states of a query, and then its data. */
export function Loaded<T>({
  query,
  children,
}: {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}): ReactNode {
  if (query.data !== undefined) return children(query.data);
  return query.isError ? <ErrorState error={query.error} retry={query.refetch} /> : <Loading />;
}

const CALLOUT_ICONS: Partial<Record<Tone, LucideIcon>> = { red: CircleAlert, amber: TriangleAlert };

export function Callout({
  tone = 'neutral',
  icon,
  children,
}: {
  tone?: Tone;
  icon?: LucideIcon;
  children: ReactNode;
}): ReactNode {
  const Icon = icon ?? CALLOUT_ICONS[tone] ?? Info;
  return (
    <div role={tone === 'red' ? 'alert' : undefined} className={clsx(styles.callout, toneClass(tone))}>
      <Icon aria-hidden />
      <div>{children}</div>
    </div>
  );
}

/** Why a form's request was refused, if it was. */
export function Refusal({ error }: { error: unknown }): ReactNode {
  return error ? <Callout tone="red">{explain(error)}</Callout> : null;
}
