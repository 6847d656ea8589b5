import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { hasCode, type InputOf, type ProveCheck, type Survey, type TestCheck } from '@precedent/contracts';
import { TRIAL_LIMITS } from '../limits.js';
import { Matcher } from '../matching/matcher.js';
import { Search } from '../matching/search.js';
import { rulesByPath } from '../rules/rule.js';
import { validRules } from '../rules/validate.js';
import { Codebase } from './codebase.js';
import { survey } from './survey.js';
import { Trial, type Ruling } from './trial.js';

/** Tries checks outside any review. */
@Injectable()
export class Trials {
  constructor(private readonly bus: Bus) {}

  async validate(sources: readonly string[]): Promise<(string | null)[]> {
    using matcher = new Matcher(TRIAL_LIMITS);
    const problems: (string | null)[] = [];
    for (const source of sources)
      problems.push(await validRules(source, matcher).then(() => null, mistakeOf));
    return problems;
  }

  async test({ scope, code, rule, path }: InputOf<typeof TestCheck>): Promise<Survey> {
    using matcher = new Matcher(TRIAL_LIMITS);
    const rules = await validRules(rule, matcher);
    return await survey(
      await Codebase.open(this.bus, scope, code),
      rulesByPath(rules, path),
      new Search(matcher),
    );
  }

  async prove({ scope, code, rule, path, offences, fixed }: InputOf<typeof ProveCheck>): Promise<Ruling> {
    using matcher = new Matcher(TRIAL_LIMITS);
    const rules = await validRules(rule, matcher).catch(mistakeOf);
    if (typeof rules === 'string') return { status: 'refused', reason: `It is not a valid rule. ${rules}` };
    return await new Trial(rules, path, new Search(matcher)).hold(offences, fixed, () =>
      Codebase.open(this.bus, scope, code),
    );
  }
}

function mistakeOf(error: unknown): string {
  if (hasCode(error, 'invalid-input')) return error.message;
  throw error;
}
