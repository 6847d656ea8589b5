import { z } from 'zod';
import { Check, CheckRule } from '../../memory/check.js';
import { Memory } from '../../memory/memory.js';
import { MemoryRef, Revised, Revision } from '../../memory/requests.js';
import { Scope } from '../../scope.js';
import { request } from '../../subject.js';

const Checked = Memory.extend({ check: Check });

/** The lessons in force that have a check, with those that other repositories share. */
export const ListChecks = request(
  'memory.checks.list.v1',
  z.object({
    scope: Scope,
    onlyActive: z.boolean().default(false),
    /** The version of the committed memory that holds too, once it is indexed. */
    committed: z.string().optional(),
  }),
  z.object({ lessons: z.array(Checked) }),
);

/** The rule that `StoreCheckSwitch` would turn on. Fails with `not-found` when the lesson has no check. */
export const GetCheckRule = request('memory.check.get.v1', MemoryRef, z.object({ rule: CheckRule }));

/** Gives a lesson a person's check, active at once. The caller has validated the rule. */
export const StoreCheck = request('memory.check.set.v1', Revision.extend({ rule: CheckRule }), Revised);

/** Turns a check on or off. To turn it on, the caller has validated its rule. */
export const StoreCheckSwitch = request(
  'memory.check.switch.v1',
  Revision.extend({ on: z.boolean() }),
  Revised,
);
