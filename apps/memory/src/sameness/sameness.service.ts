import { Injectable } from '@nestjs/common';
import { Embedder } from '../embedding/embedder.service.js';
import { compare, compareStrictly, needsMeaning, type Sameness } from './sameness.js';
import { textOf, type Wording } from './wording.js';

/** How close two texts are in meaning, where that is known. */
export type Cosine = (a: string, b: string) => number | undefined;

@Injectable()
export class SamenessService {
  constructor(private readonly embedder: Embedder) {}

  async compare(
    pairs: readonly (readonly [Wording, Wording])[],
    fromOneAnswer: boolean,
  ): Promise<{ results: Sameness[]; notices: string[] }> {
    if (fromOneAnswer) return { results: pairs.map(([a, b]) => compareStrictly(a, b)), notices: [] };
    const open = pairs.filter(([a, b]) => needsMeaning(a, b));
    const { cosine, notices } = await this.meaningOf(open.flat().map(textOf));
    return { results: pairs.map(([a, b]) => compare(a, b, cosine(textOf(a), textOf(b)))), notices };
  }

  /** With no texts, the embedding model is not even loaded. */
  async meaningOf(texts: readonly string[]): Promise<{ cosine: Cosine; notices: string[] }> {
    if (texts.length === 0 || !this.embedder.isCalibrated) return { cosine: () => undefined, notices: [] };
    const embeddings = await this.embedder.embedEach(texts);
    const cosine: Cosine = (a, b) => {
      const [ours, theirs] = [embeddings?.get(a)?.vector, embeddings?.get(b)?.vector];
      return ours && theirs && ours.reduce((sum, value, at) => sum + value * (theirs[at] ?? 0), 0);
    };
    return { cosine, notices: this.embedder.notices() };
  }
}
