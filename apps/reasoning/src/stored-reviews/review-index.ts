import { isWithin, type Review } from '@precedent/contracts';
import type { Collection, Key, Records } from '@precedent/records';
import { z } from 'zod';
import { dayOf, Listing, listingOf, cursorOf, type FirstTimeCounts } from './listing.js';

const Calendar = z.object({ days: z.array(z.string()), lastReviewedAt: z.iso.datetime() });
type Calendar = z.infer<typeof Calendar>;

export interface ScopeFilter {
  readonly scope?: string;
  readonly within?: readonly string[];
}

const keyOf = ({ scope, createdAt, id }: Review): Key => [scope, dayOf(createdAt), id];

/** Small records beside the reviews, kept by scope and UTC day, so that a list reads only the days that it shows. */
export class ReviewIndex {
  private readonly listings: Collection<Listing>;
  /** For each scope, the days on which it has reviews. */
  private readonly calendars: Collection<Calendar>;
  /** The review that first raised, or first withheld, each finding. */
  private readonly firsts: Collection<string>;

  constructor(records: Records) {
    this.listings = records.collection({ name: 'review-listings', schema: Listing });
    this.calendars = records.collection({ name: 'review-calendars', schema: Calendar });
    this.firsts = records.collection({ name: 'review-firsts', schema: z.string() });
  }

  /** Safe to repeat. */
  async add(review: Review): Promise<void> {
    const { scope, createdAt } = review;
    const listing = listingOf(review, await this.firstsOf(review));
    await this.listings.update(keyOf(review), (known) => known ?? listing);
    await this.calendars.update([scope], (known) => ({
      days: [...new Set([...(known?.days ?? []), dayOf(createdAt)])],
      lastReviewedAt: known && known.lastReviewedAt > createdAt ? known.lastReviewedAt : createdAt,
    }));
  }

  async reword(review: Review): Promise<void> {
    await this.listings.update(keyOf(review), (known) => known && listingOf(review, known.firsts));
  }

  /** The ids of one day's reviews. */
  idsOn(scope: string, day: string): Promise<string[]> {
    return Array.fromAsync(this.listings.list([scope, day]), ({ value }) => value.id);
  }

  remove(scope: string, day: string, id: string): Promise<void> {
    return this.listings.delete([scope, day, id]);
  }

  /** For a day whose reviews have all been removed. */
  async removeDay(scope: string, day: string): Promise<void> {
    await this.calendars.update(
      [scope],
      (known) => known && { ...known, days: known.days.filter((other) => other !== day) },
    );
  }

  async scopes({ scope, within }: ScopeFilter): Promise<(Calendar & { scope: string })[]> {
    const found = await Array.fromAsync(this.calendars.list(scope === undefined ? [] : [scope]));
    return found
      .map(({ key: [name = ''], value }) => ({ ...value, scope: name }))
      .filter((calendar) => isWithin(calendar.scope, within));
  }

  /** The days from `first` to `last` that have reviews, and each day's reviews, all newest first. */
  async *days(
    filter: ScopeFilter,
    first = '0',
    last = 'Z',
  ): AsyncIterable<{ day: string; listings: Listing[] }> {
    const scopeDays = (await this.scopes(filter)).flatMap(({ scope, days }) =>
      days.filter((day) => day >= first && day <= last).map((day) => ({ scope, day })),
    );
    const byDay = [...Map.groupBy(scopeDays, ({ day }) => day)].sort(([a], [b]) => (a < b ? 1 : -1));
    for (const [day, ofDay] of byDay) {
      const listings: Listing[] = [];
      for (const { scope } of ofDay)
        for await (const { value } of this.listings.list([scope, day])) listings.push(value);
      yield { day, listings: listings.sort((a, b) => (cursorOf(a) < cursorOf(b) ? 1 : -1)) };
    }
  }

  private async firstsOf({ id, scope, comparisonId, findings, withheld }: Review): Promise<FirstTimeCounts> {
    const firsts = { findings: 0, citing: 0, withheld: 0 };
    if (comparisonId !== undefined) return firsts;
    const isFirst = async (what: string, findingId: string): Promise<boolean> =>
      (await this.firsts.update([scope, what, findingId], (first) => first ?? id)) === id;
    for (const finding of findings) {
      if (!(await isFirst('raised', finding.id))) continue;
      firsts.findings++;
      if (finding.citations.length > 0) firsts.citing++;
    }
    for (const { memoryId, findingId } of withheld)
      if (memoryId !== undefined && (await isFirst('withheld', findingId))) firsts.withheld++;
    return firsts;
  }
}
