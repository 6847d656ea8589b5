import { Injectable } from '@nestjs/common';
import { digest, repeatsRuleFile, type GetLessons, type InputOf, type Rulebook } from '@precedent/contracts';
import { RecallService } from '../recall/recall.service.js';
import { IgnoredFiles } from '../scopes/ignored-files.js';
import { SharingService } from '../scopes/sharing.service.js';
import { LessonsCache } from '../store/lessons-cache.service.js';
import { chooseWithin, inStableOrder } from './choice.js';
import { entriesOf, heardElsewhere, type Entry } from './entries.js';

const HITS_PER_QUERY = 10;

type Request = InputOf<typeof GetLessons>;

/** Memory's part of a review's rulebook. */
@Injectable()
export class RulebookService {
  private readonly entriesIn: (scope: string) => Promise<Entry[]>;

  constructor(
    private readonly sharing: SharingService,
    private readonly recall: RecallService,
    lessons: LessonsCache,
  ) {
    this.entriesIn = lessons.view((all, scope) => entriesOf(all, scope, Date.now()));
  }

  async lessons(request: Request): Promise<Rulebook> {
    const { scope, paths, budgetTokens, ignore, ruleFiles } = request;
    const heard = await this.heardIn(scope);
    const touched = new Set(heard.filter(({ covers }) => paths.some(covers)));
    const allowed = new Set(new IgnoredFiles(ignore).leaveOut(heard.map(({ rule }) => rule)));
    const applying = heard
      .filter(({ rule, isByHand }) => allowed.has(rule) && (isByHand || !repeatsRuleFile(rule, ruleFiles)))
      .filter((entry) => paths.length === 0 || entry.rule.appliesTo.length === 0 || touched.has(entry));
    if (applying.reduce((sum, { tokens }) => sum + tokens, 0) <= budgetTokens)
      return { rules: inStableOrder(applying), omitted: 0, notices: [] };

    const { scores, notices } = await this.search(request);
    const chosen = chooseWithin(budgetTokens, applying, { touched, scores });
    const pickedFrom = digest(heard.map((entry) => entry.digest).sort());
    return { rules: inStableOrder(chosen), omitted: applying.length - chosen.length, pickedFrom, notices };
  }

  /** An id comes from a lesson's words or row, so two scopes may have the same. The nearer one's is heard. */
  private async heardIn(scope: string): Promise<Entry[]> {
    const heard = new Map((await this.entriesIn(scope)).map((entry) => [entry.rule.id, entry]));
    for (const { owner, ids } of await this.sharing.sharedWith(scope)) {
      const shared = new Set(ids);
      for (const entry of await this.entriesIn(owner)) {
        const { id } = entry.rule;
        if (shared.has(id) && !heard.has(id)) heard.set(id, heardElsewhere(entry));
      }
    }
    return [...heard.values()];
  }

  /** A thread that is found speaks for the lessons that rest on it. */
  private async search({
    scope,
    queries,
  }: Request): Promise<{ scores: Map<string, number>; notices: string[] }> {
    const { results, notices } = await this.recall.recall({
      scope,
      queries,
      limit: HITS_PER_QUERY,
      mode: 'fused',
    });
    const scores = new Map<string, number>();
    for (const { id, lessons, score } of results.flatMap(({ memories }) => memories)) {
      for (const found of [id, ...lessons]) scores.set(found, Math.max(score, scores.get(found) ?? 0));
    }
    return { scores, notices };
  }
}
