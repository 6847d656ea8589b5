import type { Exploration } from '@precedent/api/browser';
import { useEffect, useRef, useState } from 'react';
import { call } from '../api/client.js';
import { setParams } from '../ui/index.js';

const PAUSE_MS = 600;

export function freshExploration(reviewId: string): Exploration {
  return { reviewId, expanded: [], folded: [], opened: [], fold: 'auto', search: '', options: {} };
}

/** `randomUUID` exists only on https and loopback, and a console may be served on neither. */
export function newExplorationId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('');
}

/**
 * The state of the view, saved after each pause and named in the address. Each visit saves under an id of its own,
 * so that following a link never changes what its sender sees.
 */
export function useExploration(initial: Exploration): {
  view: Exploration;
  setView: (change: (view: Exploration) => Exploration) => void;
  isUnsaved: boolean;
} {
  const [view, setView] = useState(initial);
  const [isUnsaved, setUnsaved] = useState(false);
  const [id] = useState(newExplorationId);
  const untouched = useRef(initial);
  useEffect(() => {
    if (view === untouched.current) return undefined;
    let isCurrent = true;
    const save = async (): Promise<void> => {
      const isSaved = await call('PUT /explorations/{id}', { ...view, id }).then(
        () => true,
        () => false,
      );
      if (!isCurrent) return;
      setUnsaved(!isSaved);
      if (isSaved) setParams({ view: id });
    };
    const timer = setTimeout(() => void save(), PAUSE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [view, id]);
  return { view, setView, isUnsaved };
}
