import { hasCode, type Offence, type OutputOf, type ProveCheck } from '@precedent/contracts';
import { languageOf, type Language } from '@precedent/source';
import { readingsOf } from '../matching/fragments.js';
import { rulesByPath, type Rule } from '../rules/rule.js';
import type { Hit, Search } from '../rules/search.js';
import type { Codebase } from './codebase.js';
import {
  objectedIn,
  placeOf,
  rewriteOf,
  wholeSample,
  withSuggestion,
  type ObjectedCode,
  type Sample,
} from './objected-code.js';
import { survey } from './survey.js';

export type ProofResult = OutputOf<typeof ProveCheck>;

/** An offence that the rule matches. */
interface Caught extends Offence {
  readonly language: Language;
  readonly objected: ObjectedCode;
  readonly hit: Hit;
}

const refused = (reason: string): ProofResult => ({ status: 'refused', reason });
const labelsOf = (offences: readonly Offence[]): string => offences.map(({ label }) => label).join(', ');

/**
 * A model's rule must match the offence, spare the fix, and get through the repository in time. Old code that it
 * matches is only counted, since a check sees nothing but changed lines.
 */
export class CheckProver {
  constructor(
    private readonly rules: readonly Rule[],
    private readonly within: string | undefined,
    private readonly search: Search,
  ) {}

  async prove(
    offences: readonly Offence[],
    example: string,
    open: () => Promise<Codebase>,
  ): Promise<ProofResult> {
    const result = await this.test(offences, example, open);
    const [problem] = this.search.problems;
    return problem ? refused(`It ${problem.message}.`) : result;
  }

  private async test(
    offences: readonly Offence[],
    example: string,
    open: () => Promise<Codebase>,
  ): Promise<ProofResult> {
    const readable = offences.flatMap((offence) => {
      const language = offence.path === undefined ? this.rules[0]?.language : languageOf(offence.path);
      return language && this.rules.some(({ languages }) => languages.includes(language))
        ? { ...offence, language }
        : [];
    });
    const caught: Caught[] = [];
    for (const offence of readable) {
      const objected = objectedIn(offence);
      const hit = await this.lastHit(offence, objected);
      if (hit) caught.push({ ...offence, objected, hit });
    }
    const [first] = caught;
    if (!first || caught.length * 2 < readable.length) {
      const missed = offences.filter(({ code }) => !caught.some((one) => one.code === code));
      return refused(`It does not match the code that was objected to in ${labelsOf(missed)}.`);
    }

    const fixes: string[] = [];
    for (const offence of caught) {
      if (offence.suggestion === undefined) continue;
      const fix = `the fix that was suggested in ${offence.label}`;
      if (await this.lastHit(offence, withSuggestion(offence.objected, offence.suggestion)))
        return refused(`It matches ${fix}.`);
      fixes.push(fix);
    }
    if (await this.lastHit(first, wholeSample(example)))
      return refused("It matches the model's own example of the fixed code.");

    try {
      return await this.inRepository(await open(), caught, fixes, example);
    } catch (error) {
      if (!hasCode(error, 'unavailable')) throw error;
      return { status: 'waiting', reason: `It has not been tried on the repository. ${error.message}` };
    }
  }

  private async inRepository(
    codebase: Codebase,
    caught: readonly Caught[],
    suggested: readonly string[],
    example: string,
  ): Promise<ProofResult> {
    const fixes = [...suggested];
    const unfixed = new Set<string>();
    for (const { path, objected, hit } of caught) {
      const file = await codebase.linesOf(path);
      if (!file || path === undefined) continue;
      const offending = objected.lines.slice(hit.line - 1, hit.endLine);
      // Where the hunk broke off inside the match, the fix may lie in the lines that it does not show.
      const still = placeOf(file, offending);
      const line = still ?? rewriteOf(file, offending[0] ?? '', objected);
      if (line === undefined) continue;
      const hits = await this.search.find(this.rules, path, file.join('\n'));
      const matches = hits.some((one) => one.line <= line && line <= one.endLine);
      if (matches && still === undefined) return refused(`It matches the fixed code at ${path}:${line}.`);
      if (matches) unfixed.add(`${path}:${line}`);
      else if (still === undefined || hit.endLine > objected.lines.length)
        fixes.push(`the fixed code at ${path}:${line}`);
    }
    if (fixes.length === 0 && !example.trim())
      return refused('There is no fixed code to try it on, not even an example.');

    const found = await survey(codebase, rulesByPath(this.rules, this.within), this.search, unfixed);
    if (found.files === 0)
      return { status: 'waiting', reason: 'The repository has no file that it applies to.' };
    const spared = fixes.join(' or ') || "the model's own example of the fix, as no real one was found";
    const elsewhere = `Other matches in the repository: ${found.count}. Files searched: ${found.files}.`;
    return {
      status: 'active',
      reason: `It matches the code of ${labelsOf(caught)}, and not ${spared}. ${elsewhere}`,
    };
  }

  /** The last, since a comment stands at the end of its hunk. */
  private async lastHit(
    { label, language }: Pick<Caught, 'label' | 'language'>,
    { lines, marked }: Sample,
  ): Promise<Hit | undefined> {
    for (const reading of readingsOf(language, lines)) {
      const hits = await this.search.find(this.rules, `the code of ${label}`, reading, language);
      const hit = hits.findLast(({ line, endLine }) =>
        marked.values().some((one) => line <= one && one <= endLine),
      );
      if (hit) return hit;
    }
    return undefined;
  }
}
