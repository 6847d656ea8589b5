import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Link } from 'wouter';
import styles from './Button.module.css';
import { Spinner } from './Spinner.js';

interface Look {
  variant?: 'default' | 'primary' | 'ghost' | 'danger';
  small?: boolean;
  icon?: LucideIcon;
}

type ButtonProps = Look & ComponentProps<'button'> & { busy?: boolean };

export function buttonClass({ variant = 'default', small }: Look): string {
  return clsx(styles.button, styles[variant], small && styles.small);
}

export function Button({
  variant,
  small,
  icon: Icon,
  busy,
  disabled,
  className,
  children,
  ...rest
}: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      className={clsx(buttonClass({ variant, small }), className)}
      disabled={disabled === true || busy}
      {...rest}
    >
      {busy ? <Spinner /> : Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

export function IconButton({
  label,
  className,
  ...rest
}: ButtonProps & { icon: LucideIcon; label: string }): ReactNode {
  return (
    <Button
      variant="ghost"
      aria-label={label}
      title={label}
      className={clsx(styles.square, className)}
      {...rest}
    />
  );
}

export function ButtonLink({
  href,
  icon: Icon,
  children,
  ...look
}: Look & { href: string; children: ReactNode }): ReactNode {
  return (
    <Link href={href} className={buttonClass(look)}>
      {Icon && <Icon aria-hidden />}
      {children}
    </Link>
  );
}
