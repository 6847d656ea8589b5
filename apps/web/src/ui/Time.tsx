import { type ReactNode, useEffect, useState } from 'react';
import { ago } from './format.js';

/** The time, read again at each interval. */
export function useNow(everyMs: number): number {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), everyMs);
    return () => clearInterval(timer);
  }, [everyMs]);
  return now;
}

export function Time({ at }: { at: string }): ReactNode {
  const now = useNow(60_000);
  const date = new Date(at);
  if (Number.isNaN(date.getTime())) return at;
  return (
    <time dateTime={at} title={date.toLocaleString()}>
      {ago(date, now)}
    </time>
  );
}
