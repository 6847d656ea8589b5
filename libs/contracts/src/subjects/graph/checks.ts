import { z } from 'zod';
import { ChangeRef, RepositorySource } from '../../change.js';
import { Detection } from '../../detection.js';
import { CheckRule, CheckStatus, Offence, Survey } from '../../memory/check.js';
import { Notices } from '../../memory/memory.js';
import { Scope } from '../../scope.js';
import { request } from '../../subject.js';

/** Runs the scope's active checks on the changed lines of these files. */
export const RunChecks = request(
  'graph.checks.run.v1',
  z.object({
    scope: Scope,
    change: ChangeRef,
    paths: z.array(z.string()),
    /** The version of the committed memory that holds too, once it is indexed. */
    committed: z.string().optional(),
  }),
  z.object({
    detections: z.array(Detection),
    /** Each names a check that did not have its full say. */
    notices: Notices,
  }),
);

/** For each rule, its first mistake with the line, or null. */
export const ValidateChecks = request(
  'graph.checks.validate.v1',
  z.object({ rules: z.array(CheckRule) }),
  z.object({ problems: z.array(z.string().nullable()) }),
);

const Trial = z.object({
  scope: Scope,
  /** By default, the hosted repository that the scope names. */
  code: RepositorySource.optional(),
  rule: CheckRule,
  /** Its lesson's file, folder or glob. */
  path: z.string().optional(),
});

/** A mistake in the rule is `invalid-input`, and a repository out of reach is `unavailable`. */
export const TestCheck = request('graph.checks.test.v1', Trial, Survey);

/** Decides whether a model's rule may run. `broken` and `fixed` are the model's own examples of code. */
export const ProveCheck = request(
  'graph.checks.prove.v1',
  Trial.extend({ offences: z.array(Offence), broken: z.string().optional(), fixed: z.string() }),
  z.object({ status: CheckStatus.exclude(['disabled']), reason: z.string() }),
);
