import {
  digest,
  type ChangedFile,
  type ChangeOutline,
  type CommitSecret,
  type SecretSighting,
} from '@precedent/contracts';
import { hunkAt } from '@precedent/diff';
import { rowsOf } from '../change/source-file.js';
import type { Candidate } from './candidate.js';
import { excerptOf } from './excerpt.js';

/** Every secret that merging a change would publish. */
export function secretFindings(
  { messageSecrets, commitSecrets = [] }: Pick<ChangeOutline, 'messageSecrets' | 'commitSecrets'>,
  files: readonly ChangedFile[],
): Candidate[] {
  const atHead = new Set(files.flatMap(({ secrets }) => secrets.map(keyOf)));
  return [
    ...firstOfEach(messageSecrets).map(secretInMessage),
    ...files.flatMap(secretsIn),
    ...firstOfEach(commitSecrets.filter((secret) => !atHead.has(keyOf(secret)))).map(secretInCommit),
  ];
}

function keyOf({ kind, fingerprint }: SecretSighting): string {
  return `${kind} ${fingerprint}`;
}

function firstOfEach<T extends SecretSighting>(secrets: readonly T[]): T[] {
  return [...Map.groupBy(secrets, keyOf).values()].flatMap((same) => same.slice(0, 1));
}

function secretsIn(file: ChangedFile): Candidate[] {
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

/** Its place is in that commit, and may be gone at head. */
function secretInCommit(secret: CommitSecret): Candidate {
  const { commit, path, line, kind } = secret;
  return {
    ...aboutSecret(secret, ''),
    path,
    line,
    endLine: line,
    inDiff: false,
    title: `A secret is added in commit ${commit}: ${kind}`,
    impact: `A later commit removes it, but whoever can read commit ${commit} can use it, and a merge publishes that commit.`,
    fix: `Revoke it, and rewrite the branch so that no commit holds it, starting with ${commit}.`,
    excerpt: [],
  };
}

/** It has no file, so its path is empty. */
function secretInMessage(secret: SecretSighting): Candidate {
  const place = secret.commit ? `The message of commit ${secret.commit}` : 'The title or a commit message';
  return {
    ...aboutSecret(secret, ''),
    path: '',
    line: 0,
    endLine: 0,
    inDiff: false,
    title: `${place} holds a secret: ${secret.kind}`,
    fix: 'Revoke it, and reword the message without it.',
    excerpt: [],
  };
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
    convention: false,
    source: 'secret',
    citations: [],
    quote,
    anchor: `${kind} ${fingerprint}`,
    codeHash: digest([kind, fingerprint]),
  };
}
