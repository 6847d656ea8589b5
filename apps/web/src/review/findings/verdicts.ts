import type { Answer } from '@precedent/api/browser';
import { createContext, use } from 'react';

export interface Standings {
  scope: string;
  /** Undefined until it has been read. */
  verdicts: Answer<'GET /reviews/{id}/verdicts'> | undefined;
}

export const StandingsContext = createContext<Standings>({ scope: '', verdicts: undefined });

export function useStandings(): Standings {
  return use(StandingsContext);
}

/** What a verdict, or the undoing of one, puts out of date. */
export const AFTER_A_VERDICT = [
  'GET /reviews/{id}/verdicts',
  'GET /memories/{id}',
  'GET /memories',
  'GET /insights',
] as const;
