import { LRUCache } from 'lru-cache';
import type { Language } from '../language.js';
import { parse, type SyntaxNode } from './parser.js';

/** A tree takes some twenty times the memory of its text, so it is kept only for the next step of a review. */
const trees = new LRUCache<string, Promise<SyntaxNode>>({
  maxSize: 2_000_000,
  sizeCalculation: (_, key) => key.length,
  ttl: 10_000,
  ttlAutopurge: true,
});

/** Parses a text once for both its outline and its fingerprints. */
export function recentTree(language: Language, text: string): Promise<SyntaxNode> {
  const key = `${language} ${text}`;
  const tree = trees.get(key) ?? parse(language, text);
  trees.set(key, tree);
  return tree;
}
