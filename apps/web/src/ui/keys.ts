import { type RefObject, useEffect, useRef } from 'react';

export interface Shortcut {
  /** One key, as `KeyboardEvent.key` names it, or two with a space between: `g r`. */
  keys: string;
  /** What the help says of it. */
  does: string;
  run: () => void;
}

const SEQUENCE_MS = 1500;
const mounted: RefObject<readonly Shortcut[]>[] = [];
let prefix = { key: '', at: 0 };

/** Binds keys while a component is mounted, and lists them in the help. They rest while one types or a dialog is open. */
export function useKeys(shortcuts: readonly Shortcut[]): void {
  const latest = useRef(shortcuts);
  useEffect(() => {
    latest.current = shortcuts;
  });
  useEffect(() => {
    mounted.push(latest);
    addEventListener('keydown', dispatch);
    return () => {
      mounted.splice(mounted.indexOf(latest), 1);
    };
  }, []);
}

/** Where two components bind a key, the one mounted last has it. */
export function activeShortcuts(): Shortcut[] {
  return [...new Map(mounted.flatMap(({ current }) => current).map((one) => [one.keys, one])).values()];
}

function dispatch(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (isTyping(event.target) || document.querySelector('dialog[open]')) return;
  const typed =
    prefix.key && event.timeStamp - prefix.at < SEQUENCE_MS ? `${prefix.key} ${event.key}` : event.key;
  const shortcuts = activeShortcuts();
  const begins = shortcuts.some(({ keys }) => keys.startsWith(`${typed} `));
  prefix = { key: begins ? typed : '', at: event.timeStamp };
  const shortcut = shortcuts.find(({ keys }) => keys === typed);
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run();
}

function isTyping(target: EventTarget | null): boolean {
  return target instanceof Element && target.matches('input:not([type=checkbox]), textarea, select');
}
