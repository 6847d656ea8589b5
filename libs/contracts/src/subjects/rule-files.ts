import { z } from 'zod';
import { ChangeRef } from '../change.js';
import { LeftOut, RuleFiles } from '../rule-files.js';
import { Rulebook } from '../rulebook.js';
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

/** The rulebook that a review of these paths would get. Where lessons are over the budget, a review picks by its code. */
export const GetRules = request(
  'reasoning.rules.get.v1',
  z.object({
    scope: Scope,
    /** Empty for every rule. */
    paths: z.array(z.string()).default([]),
    /** What a checkout's files say. Without it, the default branch of the scope's hosted repository is read. */
    checkout: z.object({ files: RuleFiles, ignore: z.array(z.string()) }).optional(),
  }),
  Rulebook.extend({
    tokens: z.int(),
    /** The rule files, and the parts of them, that are not in it. */
    leftOut: z.array(LeftOut),
  }),
);
