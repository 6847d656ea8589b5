import { digest } from '@precedent/contracts';
import type { Schemas } from '@qdrant/js-client-rest';
import type { Entry, Filter, VectorName } from '../search-index.js';
import { documentWeights } from './term-weights.js';

export const TERMS_VECTOR = 'terms';

/** Every payload field that a filter names. A server in strict mode refuses to filter by any other. */
export const PAYLOAD_INDEXES = {
  scope: { type: 'keyword', is_tenant: true },
  tags: { type: 'keyword' },
  model: { type: 'keyword' },
} as const;

/** A named vector has one size. Models of the same size share it, and the payload tells them apart. */
export function denseName(name: VectorName, size: number): string {
  return `${name}-${size}`;
}

type Condition = Schemas['Condition'];

/** The points of one scope. Names and tags reach Qdrant as digests, since a path or an author says a lot. */
export class Partition {
  private constructor(private readonly key: string) {}

  static entriesOf(scope: string): Partition {
    return new Partition(digest(['entries', scope]));
  }

  /** Apart from the entries, so that no search or count has to leave the stamp out. */
  static stampOf(scope: string): Partition {
    return new Partition(digest(['stamp', scope]));
  }

  /** The one place that makes a filter, so that none can lack the scope. */
  filter({ allTags = [], anyTag, ids }: Filter = {}, model?: string): Schemas['Filter'] {
    const must: Condition[] = [{ key: 'scope', match: { value: this.key } }];
    for (const tag of allTags) must.push({ key: 'tags', match: { value: tagKey(tag) } });
    if (anyTag) must.push({ key: 'tags', match: { any: distinct(anyTag).map(tagKey) } });
    if (ids) must.push({ has_id: distinct(ids).map((id) => this.pointId(id)) });
    if (model !== undefined) must.push({ key: 'model', match: { value: model } });
    return { must };
  }

  entryPoint({ id, fingerprint, terms, tags, embedding }: Entry): Schemas['PointStruct'] {
    const vector: Record<string, Schemas['Vector']> = {};
    if (terms.length > 0) vector[TERMS_VECTOR] = documentWeights(terms);
    for (const [name, values] of denseVectorsOf(embedding)) vector[name] = [...values];
    const payload = {
      scope: this.key,
      id,
      fingerprint,
      tags: distinct(tags).map(tagKey),
      model: embedding?.model,
    };
    return { id: this.pointId(id), vector, payload };
  }

  stampPoint(stamp: string): Schemas['PointStruct'] {
    return { id: this.pointId(''), vector: {}, payload: { scope: this.key, stamp } };
  }

  /** Qdrant takes only numbers and UUIDs. It lists points by id, so a digest also makes any page a fair sample. */
  private pointId(id: string): string {
    return digest([this.key, id]).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
  }
}

export function denseVectorsOf(embedding: Entry['embedding']): [name: string, values: Float32Array][] {
  return (['text', 'path'] as const).flatMap((name) => {
    const values = embedding?.vectors[name];
    return values ? [[denseName(name, values.length), values]] : [];
  });
}

/** Decided here, so that nothing rests on how a server reads an empty list. */
export function passesNothing({ anyTag, ids }: Filter = {}): boolean {
  return anyTag?.length === 0 || ids?.length === 0;
}

/** Qdrant's API takes these lists as sets. */
function distinct(values: readonly string[]): string[] {
  return [...new Set(values)];
}

function tagKey(tag: string): string {
  return digest([tag], 16);
}
