// Events name any scope, so these need an operator of all of them.
import { ErrorCode } from '@precedent/contracts';
import { z } from 'zod';
import { Id, Nothing, route } from '../route.js';

const Letter = z.object({
  id: z.string(),
  service: z.string(),
  subject: z.string(),
  payload: z.string(),
  attempts: z.int(),
  code: ErrorCode,
  message: z.string(),
  at: z.iso.datetime(),
});

export const DEAD_LETTER_ROUTES = {
  'GET /dead-letters': route({
    role: 'operator',
    summary: 'The events that a service gave up on, oldest first',
    input: Nothing,
    output: z.object({ letters: z.array(Letter) }),
  }),
  'POST /dead-letters/{id}/replay': route({
    role: 'operator',
    summary: 'Send an event again',
    input: Id,
    output: Nothing,
  }),
  'DELETE /dead-letters/{id}': route({
    role: 'operator',
    summary: 'Erase a dead letter',
    input: Id,
    output: Nothing,
  }),
};
