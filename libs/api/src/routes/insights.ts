import { RemarkFigures, ReviewFigures, Scope, VerdictFigures } from '@precedent/contracts';
import { z } from 'zod';
import { route } from '../route.js';

/** `accepted` counts the findings that were acted on: accepted by a person, or fixed by a push. */
export const DayFigures = ReviewFigures.extend({ ...VerdictFigures.shape, ...RemarkFigures.shape });
export type DayFigures = z.infer<typeof DayFigures>;

export const INSIGHT_ROUTES = {
  'GET /insights': route({
    role: 'viewer',
    summary: 'Figures for each UTC day of a period: by default the last 30, and at most 732',
    input: z.object({ scope: Scope.optional(), from: z.iso.date().optional(), to: z.iso.date().optional() }),
    /** Oldest first, with zeros for a day on which nothing happened. */
    output: z.object({ days: z.array(DayFigures) }),
  }),
};
