import { useSyncExternalStore } from 'react';
import { preference } from './preference.js';

export type Theme = 'light' | 'dark';

const chosen = preference('theme');
const system = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = (): Theme => (system.matches ? 'dark' : 'light');

function currentTheme(): Theme {
  const choice = chosen.get();
  return choice === 'light' || choice === 'dark' ? choice : systemTheme();
}

function subscribe(listener: () => void): () => void {
  const unsubscribe = chosen.subscribe(listener);
  system.addEventListener('change', listener);
  return () => {
    unsubscribe();
    system.removeEventListener('change', listener);
  };
}

export function applyTheme(): void {
  const apply = (): void => {
    document.documentElement.dataset.theme = currentTheme();
  };
  subscribe(apply);
  apply();
}

/** Switching back to what the system shows follows the system again. */
export function toggleTheme(): void {
  const next = currentTheme() === 'dark' ? 'light' : 'dark';
  chosen.set(next === systemTheme() ? undefined : next);
}

/** For whatever paints on a canvas, and so must read the tokens again. */
export function useTheme(): Theme {
  return useSyncExternalStore(subscribe, currentTheme);
}
