import { z } from 'zod';
import { Check, CheckRule } from '../../memory/check.js';
import { Memory, Notices, Outcome } from '../../memory/memory.js';
import { Scope } from '../../scope.js';
import { request } from '../../subject.js';

const Checked = Memory.extend({ check: Check });

/** The lessons in force that have a check, with those that other repositories share. */
export const ListChecks = request(
  'memory.checks.list.v1',
  z.object({ scope: Scope, onlyActive: z.boolean().default(false) }),
  z.object({ lessons: z.array(Checked) }),
);

const Revision = z.object({
  scope: Scope,
  id: z.string(),
  by: z.string().optional(),
  why: z.string().max(2000).optional(),
});
const Revised = z.object({ memory: Memory, outcome: Outcome, notices: Notices });

/** Gives a lesson a person's check, active at once. A mistake in it is `invalid-input`, and names its line. */
export const SetCheck = request('memory.check.set.v1', Revision.extend({ rule: CheckRule }), Revised);

/** Whoever turns a check on answers for it from then on, even if it had been refused. */
export const SwitchCheck = request('memory.check.switch.v1', Revision.extend({ on: z.boolean() }), Revised);
