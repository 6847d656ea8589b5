import { hasCode, type InputOf, type Offence, type OutputOf, type ProveCheck } from '@precedent/contracts';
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

type Trial = Pick<InputOf<typeof ProveCheck>, 'offences' | 'broken' | 'fixed'>;
type Open = () => Promise<Codebase>;

/** An offence that the rule matches. */
interface Caught extends Offence {
  readonly language: Language;
  readonly objected: ObjectedCode;
  readonly hit: Hit;
}

const refused = (reason: string): ProofResult => ({ status: 'refused', reason });
const waiting = (reason: string): ProofResult => ({ status: 'waiting', reason });
const MATCHES_OWN_FIX = refused("It matches the model's own example of the fixed code.");
const NO_FIX = refused('There is no fixed code to try it on, not even an example.');
const NO_FILE = waiting('The repository has no file that it applies to.');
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

  async prove(trial: Trial, open: Open): Promise<ProofResult> {
    const testing = trial.offences.length > 0 ? this.onOffences(trial, open) : this.onExamples(trial, open);
    const result = await testing.catch((error: unknown) => {
      if (!hasCode(error, 'unavailable')) throw error;
      return waiting(`It has not been tried on the repository. ${error.message}`);
    });
    const [problem] = this.search.problems;
    return problem ? refused(`It ${problem.message}.`) : result;
  }

  /** For a rule that was taught in words alone. Old code that it matches shows that it works, as an example does. */
  private async onExamples({ broken = '', fixed }: Trial, open: Open): Promise<ProofResult> {
    if (!fixed.trim()) return NO_FIX;
    if (await this.matchesExample(fixed)) return MATCHES_OWN_FIX;
    const { files, count } = await survey(await open(), rulesByPath(this.rules, this.within), this.search);
    if (files === 0) return NO_FILE;
    if (count === 0 && !(await this.matchesExample(broken)))
      return refused(
        "It matches neither the model's own example of the fault, nor any code in the repository.",
      );
    return {
      status: 'active',
      reason: `No real code came with the rule, so it was tried on the model's own examples. Matches in the repository: ${count}. Files searched: ${files}.`,
    };
  }

  private async matchesExample(code: string): Promise<boolean> {
    for (const language of new Set(this.rules.flatMap(({ languages }) => languages)))
      if (await this.lastHit({ label: 'an example', language }, wholeSample(code))) return true;
    return false;
  }

  private async onOffences({ offences, fixed: example }: Trial, open: Open): Promise<ProofResult> {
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
    if (await this.lastHit(first, wholeSample(example))) return MATCHES_OWN_FIX;
    return this.inRepository(await open(), caught, fixes, example);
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
    if (fixes.length === 0 && !example.trim()) return NO_FIX;

    const found = await survey(codebase, rulesByPath(this.rules, this.within), this.search, unfixed);
    if (found.files === 0) return NO_FILE;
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
