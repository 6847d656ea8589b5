import { z } from 'zod';

/** One line of `precedent doctor`. A detail that is not `ok` says what to do. */
export const Diagnosis = z.object({
  name: z.string(),
  status: z.enum(['ok', 'warning', 'error']),
  detail: z.string(),
});
export type Diagnosis = z.infer<typeof Diagnosis>;
