import { useSyncExternalStore } from 'react';

export interface Preference {
  get: () => string | undefined;
  set: (value: string | undefined) => void;
  subscribe: (listener: () => void) => () => void;
}

/** A choice that this browser keeps. Where storage is blocked, it lasts as long as the page. */
export function preference(name: string): Preference {
  const key = `precedent.${name}`;
  const listeners = new Set<() => void>();
  let current = attempt(() => localStorage.getItem(key) ?? undefined);
  return {
    get: () => current,
    set(value) {
      current = value;
      attempt(() => {
        if (value === undefined) localStorage.removeItem(key);
        else localStorage.setItem(key, value);
      });
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

export function usePreference({ subscribe, get }: Preference): string | undefined {
  return useSyncExternalStore(subscribe, get);
}

function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
