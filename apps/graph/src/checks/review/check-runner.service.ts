import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  hasCode,
  ListChecks,
  ReadChangedFiles,
  type ChangedFile,
  type ChangeRef,
  type Detection,
  type InputOf,
  type Memory,
  type OutputOf,
  type RunChecks,
} from '@precedent/contracts';
import { REVIEW_LIMITS } from '../limits.js';
import { Matcher } from '../matching/matcher.js';
import { readRules } from '../rules/read-rules.js';
import { rulesByPath, type Rule } from '../rules/rule.js';
import { Search } from '../rules/search.js';
import { violationsIn, detectionOf } from './detect.js';

const MAX_FINDINGS_PER_CHECK = 25;

interface Running {
  readonly lesson: Memory;
  readonly rules: readonly Rule[];
  readonly rulesFor: (path: string) => Rule[];
  /** By place, since nested nodes may match on one line. */
  readonly found: Map<string, Detection>;
}

/** Runs the active checks on a change. With none that covers a changed file, it reads nothing and starts nothing. */
@Injectable()
export class CheckRunner {
  constructor(private readonly bus: Bus) {}

  async run({
    scope,
    change,
    paths,
    committed,
  }: InputOf<typeof RunChecks>): Promise<OutputOf<typeof RunChecks>> {
    const notices: string[] = [];
    // Forgetting finds the title by the id before it.
    const tell = ({ id, title }: Memory, what: string): number =>
      notices.push(`The check of ${id} ("${title}") ${what}`);

    const { lessons } = await this.bus.request(ListChecks, { scope, onlyActive: true, committed });
    const checks = lessons.flatMap((lesson): Running[] => {
      try {
        const rules = readRules(lesson.check.rule);
        return [{ lesson, rules, rulesFor: rulesByPath(rules, lesson.path), found: new Map() }];
      } catch (error) {
        if (!hasCode(error, 'invalid-input')) throw error;
        tell(lesson, `did not run. ${error.message}`);
        return [];
      }
    });
    const rulesFor = (path: string): Rule[] => checks.flatMap((check) => check.rulesFor(path));

    using matcher = new Matcher(REVIEW_LIMITS);
    const search = new Search(matcher);
    for await (const file of this.read(
      change,
      paths.filter((path) => rulesFor(path).length > 0),
    )) {
      for (const violation of await violationsIn(file, rulesFor(file.path), search)) {
        const check = checks.find(({ rules }) => rules.includes(violation.rule));
        const place = `${violation.line} ${file.path}`;
        if (check && !check.found.has(place))
          check.found.set(place, detectionOf(check.lesson, file.path, violation));
      }
    }

    for (const { lesson, rules, found } of checks) {
      for (const { rule, message } of search.problems) if (rules.includes(rule)) tell(lesson, `${message}.`);
      if (found.size > MAX_FINDINGS_PER_CHECK)
        tell(lesson, `matched ${found.size} places; the first ${MAX_FINDINGS_PER_CHECK} are raised.`);
    }
    const detections = checks.flatMap(({ found }) => [...found.values()].slice(0, MAX_FINDINGS_PER_CHECK));
    return { detections, notices };
  }

  private async *read(change: ChangeRef, paths: readonly string[]): AsyncGenerator<ChangedFile> {
    for (let at = 0; at < paths.length;) {
      const { files } = await this.bus.request(ReadChangedFiles, {
        change,
        paths: paths.slice(at),
        blame: false,
      });
      at += Math.max(files.length, 1);
      yield* files.filter(({ change: kind }) => kind !== 'deleted');
    }
  }
}
