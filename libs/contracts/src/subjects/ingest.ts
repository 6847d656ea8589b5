import { z } from 'zod';
import { PullRef } from '../pull.js';
import { event } from '../subject.js';

/** Something may have happened on a pull request. It says no more: the gateway asks the host what is true. */
export const PullChanged = event('pull.changed.v1', z.object({ pull: PullRef, noticedAt: z.iso.datetime() }));
