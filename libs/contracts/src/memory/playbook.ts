import { z } from 'zod';
import { Scope } from '../scope.js';
import { AuthorPattern, Memory } from './memory.js';

/** A team's lessons by kind, the best evidenced first. */
export const Playbook = z.object({
  scope: Scope,
  conventions: z.array(Memory),
  decisions: z.array(Memory),
  rejections: z.array(Memory),
  bugs: z.array(Memory),
  incidents: z.array(Memory),
  superseded: z.array(Memory),
  /** Absent unless an operator asked. */
  patterns: z.array(AuthorPattern).optional(),
  /** How much material no model has read, and so is missing here. */
  undistilled: z.int(),
});
export type Playbook = z.infer<typeof Playbook>;
