import { digest, FILE_RULE_PREFIX, type FileRule, type Scope } from '@precedent/contracts';
import type { Reach } from './reach.js';

/** Whose rules they are, and when their commit was made. */
export interface Origin {
  readonly scope: Scope;
  readonly createdAt: string;
}

export type Wording = Pick<FileRule, 'document' | 'line' | 'title' | 'text'>;

/** Its id comes from its words, so it outlasts an edit elsewhere in the file. */
export function fileRule(origin: Origin, wording: Wording, reach: Reach): FileRule {
  const id = FILE_RULE_PREFIX + digest([wording.document, wording.title, wording.text], 16);
  const unstored = { lessons: [], evidence: [], history: [] };
  return { id, kind: 'rule', status: 'active', source: 'file', ...origin, ...wording, ...reach, ...unstored };
}
