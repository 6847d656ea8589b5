import { z } from 'zod';

/** What became of a path or a helper. `gone` takes proof that it was once there. What cannot be told has no fate. */
export const Fate = z.discriminatedUnion('fate', [
  z.object({ name: z.string(), fate: z.enum(['present', 'gone']) }),
  z.object({ name: z.string(), fate: z.literal('moved'), to: z.string() }),
]);
export type Fate = z.infer<typeof Fate>;

export const CodeFates = z.object({ paths: z.array(Fate), helpers: z.array(Fate) });
export type CodeFates = z.infer<typeof CodeFates>;
