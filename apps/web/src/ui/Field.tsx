import { clsx } from 'clsx';
import { ChevronDown, Search } from 'lucide-react';
import { type ComponentProps, type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import styles from './Field.module.css';
import { useKeys } from './keys.js';

/** Labels the one control inside it. */
export function Field({
  label,
  hint,
  children,
}: {
  label: string;
  hint?: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={styles.field}>
      <label className={styles.field}>
        <span className={styles.label}>{label}</span>
        {children}
      </label>
      {hint && <p className={styles.hint}>{hint}</p>}
    </div>
  );
}

export function TextInput({ className, ...rest }: ComponentProps<'input'>): ReactNode {
  return <input autoComplete="off" className={clsx(styles.control, className)} {...rest} />;
}

export function TextArea({ className, ...rest }: ComponentProps<'textarea'>): ReactNode {
  return <textarea className={clsx(styles.control, styles.area, className)} {...rest} />;
}

interface SelectProps<T extends string> extends Omit<ComponentProps<'select'>, 'value' | 'onChange'> {
  value: T;
  options: readonly { value: T; label: string }[];
  onChange: (value: T) => void;
}

export function Select<T extends string>({
  options,
  onChange,
  className,
  ...rest
}: SelectProps<T>): ReactNode {
  return (
    <span className={clsx(styles.select, className)}>
      <select
        className={styles.control}
        onChange={({ target }) => {
          const option = options[target.selectedIndex];
          if (option) onChange(option.value);
        }}
        {...rest}
      >
        {options.map(({ value, label }) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown aria-hidden />
    </span>
  );
}

interface CheckboxProps {
  label: ReactNode;
  checked: boolean;
  disabled?: boolean;
  onChange: (checked: boolean) => void;
}

export function Checkbox({ label, onChange, ...rest }: CheckboxProps): ReactNode {
  return (
    <label className={styles.checkbox}>
      <input type="checkbox" onChange={({ target }) => onChange(target.checked)} {...rest} />
      {label}
    </label>
  );
}

const TYPING_PAUSE_MS = 200;

interface SearchProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  className?: string;
}

/** Reports its text once the typing pauses. The `/` key puts the cursor in it. */
export function SearchInput({ label, value, onChange, className }: SearchProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState<string>();
  const report = useEffectEvent((text: string) => {
    onChange(text);
    setDraft(undefined);
  });
  useEffect(() => {
    if (draft === undefined) return undefined;
    const timer = setTimeout(() => report(draft), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  useKeys([{ keys: '/', does: label, run: () => input.current?.focus() }]);
  return (
    <span className={clsx(styles.search, className)}>
      <Search aria-hidden />
      <TextInput
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        value={draft ?? value}
        onChange={({ target }) => setDraft(target.value)}
        onKeyDown={({ key, currentTarget }) => {
          if (key === 'Escape') currentTarget.blur();
        }}
      />
    </span>
  );
}
