import { z } from 'zod';
import { ChangeRef } from '../change.js';
import { RuleFiles } from '../rule-files.js';
import { Scope } from '../scope.js';
import { request } from '../subject.js';

/** The rules that the files of a change's base commit give for some paths. */
export const ReadRuleFiles = request(
  'gateway.rule-files.read.v1',
  z.object({
    scope: Scope,
    change: ChangeRef,
    /** Empty for every rule. */
    paths: z.array(z.string()),
  }),
  RuleFiles,
);
