import { ArrowUpRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { webAddress } from './format.js';
import styles from './Page.module.css';

/** An address that comes from data. Anything but http and https stays text. */
export function ExternalLink({
  href,
  children,
}: {
  href: string | undefined;
  children: ReactNode;
}): ReactNode {
  const address = webAddress(href);
  if (address === undefined) return <span>{children}</span>;
  return (
    <a href={address} target="_blank" rel="noreferrer" className={styles.external}>
      {children}
      <ArrowUpRight aria-hidden />
    </a>
  );
}
