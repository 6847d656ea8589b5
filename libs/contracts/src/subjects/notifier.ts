import { z } from 'zod';
import { event } from '../subject.js';

/**
 * The slow part of an inbox item is due. It has a queue of its own, so that a clone or a model call never
 * holds up a reaction, or a dialog that must open within three seconds.
 */
export const SlackItemTaken = event('slack.taken.v1', z.object({ key: z.string().min(1) }));
