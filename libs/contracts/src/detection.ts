import { z } from 'zod';
import { Finding } from './review.js';

/** A finding that code made, and no model. Reasoning adds its excerpt and id, and screens it like any other. */
export const Detection = Finding.pick({
  path: true,
  side: true,
  line: true,
  endLine: true,
  severity: true,
  category: true,
  title: true,
  impact: true,
  fix: true,
  citations: true,
}).extend({
  /** With the file and the function, it makes the finding's id. So it must hold still when lines move. */
  anchor: z.string(),
});
export type Detection = z.infer<typeof Detection>;
