import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { hasCode, type InputOf, type ProveCheck, type Survey, type TestCheck } from '@precedent/contracts';
import { TESTING_LIMITS } from '../limits.js';
import { Matcher } from '../matching/matcher.js';
import { rulesByPath } from '../rules/rule.js';
import { Search } from '../rules/search.js';
import { validRules } from '../rules/validate.js';
import { CheckProver, type ProofResult } from './check-prover.js';
import { Codebase } from './codebase.js';
import { survey } from './survey.js';

/** Validates, tests and proves checks, outside any review. */
@Injectable()
export class CheckTester {
  constructor(private readonly bus: Bus) {}

  async validate(sources: readonly string[]): Promise<(string | null)[]> {
    using matcher = new Matcher(TESTING_LIMITS);
    const problems: (string | null)[] = [];
    for (const source of sources)
      problems.push(await validRules(source, matcher).then(() => null, mistakeOf));
    return problems;
  }

  async test({ scope, code, rule, path }: InputOf<typeof TestCheck>): Promise<Survey> {
    using matcher = new Matcher(TESTING_LIMITS);
    const rules = await validRules(rule, matcher);
    return await survey(
      await Codebase.open(this.bus, scope, code),
      rulesByPath(rules, path),
      new Search(matcher),
    );
  }

  async prove({ scope, code, rule, path, ...trial }: InputOf<typeof ProveCheck>): Promise<ProofResult> {
    using matcher = new Matcher(TESTING_LIMITS);
    const rules = await validRules(rule, matcher).catch(mistakeOf);
    if (typeof rules === 'string') return { status: 'refused', reason: `It is not a valid rule. ${rules}` };
    return await new CheckProver(rules, path, new Search(matcher)).prove(trial, () =>
      Codebase.open(this.bus, scope, code),
    );
  }
}

function mistakeOf(error: unknown): string {
  if (hasCode(error, 'invalid-input')) return error.message;
  throw error;
}
