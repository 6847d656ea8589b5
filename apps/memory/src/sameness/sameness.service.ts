import { Injectable } from '@nestjs/common';
import { Embedder } from '../embedding/embedder.service.js';
import { cosineOf, judge, textOf, type Sameness, type Wording } from './sameness.js';

/** More than the model reads; the rest would only be tokenized and dropped. */
const EMBEDDED_CHARACTERS = 4_000;

@Injectable()
export class SamenessService {
  constructor(private readonly embedder: Embedder) {}

  async compare(
    pairs: readonly (readonly [Wording, Wording])[],
  ): Promise<{ results: Sameness[]; notices: string[] }> {
    const texts = pairs.map(([a, b]) => [textOf(a), textOf(b)] as const);
    const differing = [...new Set(texts.filter(([a, b]) => a !== b).flat())];
    const useModel = differing.length > 0 && this.embedder.isCalibrated;
    const embeddings = useModel
      ? await this.embedder.embed(differing.map((text) => text.slice(0, EMBEDDED_CHARACTERS)))
      : undefined;
    const vectors = new Map(differing.map((text, at) => [text, embeddings?.[at]?.vector]));

    const results = texts.map(([a, b]) => {
      const [ours, theirs] = [vectors.get(a), vectors.get(b)];
      return judge(a, b, ours && theirs && cosineOf(ours, theirs));
    });
    return { results, notices: useModel ? this.embedder.notices() : [] };
  }
}
