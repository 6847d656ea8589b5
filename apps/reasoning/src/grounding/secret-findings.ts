import { digest, type ChangedFile, type SecretSighting } from '@precedent/contracts';
import { hunkAt } from '@precedent/diff';
import { rowsOf } from '../change/source-file.js';
import type { Candidate } from './candidate.js';
import { excerptOf } from './excerpt.js';

export function secretsIn(file: ChangedFile): Candidate[] {
  if (file.secrets.length === 0) return [];
  const rows = rowsOf(file.hunks, file.lines);
  return file.secrets.map((secret) => {
    const { line } = secret;
    const excerpt = excerptOf(rows, 'new', line, line);
    return {
      ...aboutSecret(secret, excerpt.find((row) => row.line === line)?.text ?? ''),
      path: file.path,
      oldPath: file.oldPath,
      line,
      endLine: line,
      inDiff: hunkAt(file.hunks, 'new', line, line) !== undefined,
      title: `A secret is added: ${secret.kind}`,
      fix: 'Revoke it and take it out of the history. Read its replacement from the environment or a secret store.',
      excerpt,
    };
  });
}

/** These have no file, so their path is empty. */
export function secretsInMessages(secrets: readonly SecretSighting[]): Candidate[] {
  const distinct = new Map(secrets.map((secret) => [`${secret.kind} ${secret.fingerprint}`, secret]));
  return [...distinct.values()].map((secret) => ({
    ...aboutSecret(secret, ''),
    path: '',
    line: 0,
    endLine: 0,
    inDiff: false,
    title: `The title or a commit message holds a secret: ${secret.kind}`,
    fix: 'Revoke it, and reword the message without it.',
    excerpt: [],
  }));
}

type OwnFields = 'path' | 'line' | 'endLine' | 'inDiff' | 'title' | 'fix' | 'excerpt';

function aboutSecret({ kind, fingerprint }: SecretSighting, quote: string): Omit<Candidate, OwnFields> {
  return {
    side: 'new',
    severity: 'blocker',
    category: 'security',
    impact:
      'Anyone who can read the repository, now or later, can use it. Deleting it leaves it in the history.',
    ambiguous: false,
    source: 'secret',
    citations: [],
    quote,
    anchor: `${kind} ${fingerprint}`,
    codeHash: digest([kind, fingerprint]),
  };
}
