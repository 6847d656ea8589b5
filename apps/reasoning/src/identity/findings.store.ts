import { Injectable } from '@nestjs/common';
import { Category, GetFinding, isErased, type Scope } from '@precedent/contracts';
import { Records, type Collection, type RecordKind } from '@precedent/records';
import { z } from 'zod';
import { toFacts, type Identified } from '../grounding/candidate.js';
import { Site } from './site.js';

/** A finding as it was first worded, so that its identity cannot drift from one rewording to the next. */
export const KnownFinding = z.object({
  id: z.string(),
  category: Category,
  title: z.string(),
  impact: z.string(),
  fix: z.string(),
  /** The memories that it cited in these words. */
  citedMemoryIds: z.array(z.string()).optional(),
  /** Set when its words are erased. */
  titleDigest: z.string().optional(),
  /** Where it was last seen. */
  site: Site.optional(),
});
export type KnownFinding = z.infer<typeof KnownFinding>;

export const RaisedFinding = GetFinding.output.extend({
  /** The memories that its earlier wordings cited. A verdict, or a later push, may still hold one of those. */
  citedBefore: z.array(z.string()).optional(),
  /** Whether a wording of it was erased, which its pull request's comments may still hold. */
  wasErased: z.boolean().optional(),
});
export type RaisedFinding = z.infer<typeof RaisedFinding>;

type Origin = Pick<RaisedFinding, 'author' | 'pr' | 'url'>;

const ANCHORS: RecordKind<KnownFinding[]> = { name: 'finding-anchors', schema: z.array(KnownFinding) };
const FINDINGS: RecordKind<RaisedFinding> = { name: 'findings', schema: RaisedFinding };

@Injectable()
export class FindingStore {
  private readonly anchors: Collection<KnownFinding[]>;
  private readonly findings: Collection<RaisedFinding>;

  constructor(records: Records) {
    this.anchors = records.collection(ANCHORS);
    this.findings = records.collection(FINDINGS);
  }

  async knownAt(scope: Scope, place: string): Promise<KnownFinding[]> {
    return (await this.anchors.get([scope, place])) ?? [];
  }

  async keepKnown(scope: Scope, place: string, finding: KnownFinding): Promise<void> {
    await this.anchors.update([scope, place], (known = []) =>
      known.some(({ id }) => id === finding.id)
        ? known.map((one) =>
            one.id !== finding.id ? one : isErased(one) ? finding : { ...one, site: finding.site },
          )
        : [...known, finding],
    );
  }

  /** A copy replaces a finding of the same category and function in `to`, which may have got a new id there. */
  async copyKnown(from: Scope, to: Scope, ids: ReadonlySet<string>): Promise<void> {
    for (const { key, value } of await Array.fromAsync(this.anchors.list([from]))) {
      const copies = value.filter(({ id }) => ids.has(id));
      const isReplaced = ({ id, category, site }: KnownFinding): boolean =>
        copies.some(
          (copy) => copy.id === id || (copy.category === category && copy.site?.symbol === site?.symbol),
        );
      if (copies.length > 0)
        await this.anchors.update([to, ...key.slice(1)], (known = []) => [
          ...copies,
          ...known.filter((one) => !isReplaced(one)),
        ]);
    }
  }

  get(id: string): Promise<RaisedFinding | undefined> {
    return this.findings.get([id]);
  }

  /** Leaves out ids that name nothing. */
  async getMany(ids: readonly string[]): Promise<RaisedFinding[]> {
    const found = await this.findings.getMany(ids.map((id) => [id]));
    return found.filter((raised) => raised !== undefined);
  }

  async factsOf(ids: readonly string[]): Promise<RaisedFinding['finding'][]> {
    return (await this.getMany(ids)).map(({ finding }) => finding);
  }

  async *all(): AsyncIterable<RaisedFinding> {
    for await (const { value } of this.findings.list()) yield value;
  }

  async save(scope: Scope, reviewId: string, findings: readonly Identified[], origin: Origin): Promise<void> {
    for (const finding of findings) {
      await this.findings.update([finding.id], (before) => ({
        ...{ scope, reviewId, finding: toFacts(finding), ...origin },
        citedBefore: before && [
          ...new Set([...(before.citedBefore ?? []), ...before.finding.citedMemoryIds]),
        ],
        wasErased: before?.wasErased,
      }));
    }
  }

  /** A record is written only if `change` returns another object. */
  async rewriteKnown(change: (scope: Scope, known: KnownFinding[]) => KnownFinding[]): Promise<void> {
    for (const { key, value } of await Array.fromAsync(this.anchors.list())) {
      const [scope = ''] = key;
      if (change(scope, value) !== value)
        await this.anchors.update(key, (known) => known && change(scope, known));
    }
  }

  /** As `rewriteKnown`, for findings as they were last raised. */
  async rewriteRaised(change: (raised: RaisedFinding) => RaisedFinding): Promise<void> {
    for (const { key, value } of await Array.fromAsync(this.findings.list())) {
      if (change(value) !== value) await this.findings.update(key, (raised) => raised && change(raised));
    }
  }
}
