import { Injectable } from '@nestjs/common';
import { Category, GetFinding, type OutputOf, type Scope } from '@precedent/contracts';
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
  /** Where it was last seen. */
  site: Site.optional(),
});
export type KnownFinding = z.infer<typeof KnownFinding>;

type RaisedFinding = OutputOf<typeof GetFinding>;

type Origin = Pick<RaisedFinding, 'author' | 'pr' | 'url'>;

const ANCHORS: RecordKind<KnownFinding[]> = { name: 'finding-anchors', schema: z.array(KnownFinding) };
const FINDINGS: RecordKind<RaisedFinding> = { name: 'findings', schema: GetFinding.output };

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
        ? known.map((one) => (one.id === finding.id ? { ...one, site: finding.site } : one))
        : [...known, finding],
    );
  }

  get(id: string): Promise<RaisedFinding | undefined> {
    return this.findings.get([id]);
  }

  /** Leaves out ids that name nothing. */
  async factsOf(ids: readonly string[]): Promise<RaisedFinding['finding'][]> {
    const found = await this.findings.getMany(ids.map((id) => [id]));
    return found.flatMap((raised) => raised?.finding ?? []);
  }

  async save(scope: Scope, reviewId: string, findings: readonly Identified[], origin: Origin): Promise<void> {
    for (const finding of findings) {
      await this.findings.put([finding.id], { scope, reviewId, finding: toFacts(finding), ...origin });
    }
  }

  /** `change` returns the value that it was given to leave it be. */
  async rewriteAll(change: <T>(scope: Scope, schema: z.ZodType<T>, value: T) => T): Promise<void> {
    for (const { key, value } of await Array.fromAsync(this.findings.list())) {
      const rewrite = (raised?: RaisedFinding): RaisedFinding | undefined =>
        raised && change(raised.scope, FINDINGS.schema, raised);
      if (rewrite(value) !== value) await this.findings.update(key, rewrite);
    }
    for (const { key, value } of await Array.fromAsync(this.anchors.list())) {
      const rewrite = (known?: KnownFinding[]): KnownFinding[] | undefined =>
        known && change(key[0] ?? '', ANCHORS.schema, known);
      if (rewrite(value) !== value) await this.anchors.update(key, rewrite);
    }
  }
}
