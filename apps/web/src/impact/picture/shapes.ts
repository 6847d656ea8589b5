import type { Risk } from '../model/graph.js';

/** Outlines in a box of 12 by 12, for the canvas and the page alike. Risk shows in the shape as well as the colour. */
export const SHAPES: Record<Risk | 'flag', string> = {
  red: 'M6 0l6 6-6 6-6-6z',
  amber: 'M6 1l5.6 10H.4z',
  green: 'M6 1.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 1 0 0-9zM6 3.3a2.7 2.7 0 1 1 0 5.4a2.7 2.7 0 1 1 0-5.4z',
  unrated: 'M2 5h8v2H2z',
  flag: 'M2 0.5h9l-2.4 3.25L11 7H3.5v5H2z',
};
