import { inBatches, type Blame, type ChangeOutline, type SecretSighting } from '@precedent/contracts';
import { redact, redactTogether } from '@precedent/redaction';
import { clip, DESCRIPTION_LENGTH, LINE_LENGTH } from '../change/clip.js';
import { readMessages } from '../git/history.js';
import type { Git } from '../git/run-git.js';

const COMMITS_PER_BATCH = 500;

export async function redactedLine(text: string): Promise<string> {
  return clip((await redact(text)).text, LINE_LENGTH);
}

/** What the commits say, given oldest first. The first subject is the title: later ones tend to be fix-ups. */
export async function messagesOf(
  git: Git,
  ids: readonly string[],
  head: string,
): Promise<Pick<ChangeOutline, 'title' | 'description' | 'author' | 'messageSecrets'>> {
  const messageSecrets: SecretSighting[] = [];
  let author: string | undefined;
  let text = '';
  for (const batch of inBatches(ids, COMMITS_PER_BATCH)) {
    const commits = await readMessages(git, batch);
    author ??= commits[0]?.author;
    for (const [at, said] of (await redactTogether(commits.map(({ message }) => message))).entries()) {
      const commit = commits[at]?.id.slice(0, 7);
      for (const { endLine, ...secret } of said.secrets) messageSecrets.push({ ...secret, commit });
      if (text.length <= DESCRIPTION_LENGTH) text = `${text}\n\n${said.text}`.trim();
    }
  }
  const [subject = ''] = text.split('\n', 1);
  return {
    title: subject ? clip(subject, LINE_LENGTH) : `Commit ${head.slice(0, 7)}`,
    description: clip(text, DESCRIPTION_LENGTH),
    ...(author !== undefined && { author: await redactedLine(author) }),
    messageSecrets,
  };
}

export async function redactBlame(blame: readonly Blame[]): Promise<Blame[]> {
  const redacted = await redactorOf(blame.flatMap(({ author, summary }) => [author, summary]));
  const safe = (text: string): string => clip(redacted(text), LINE_LENGTH);
  return blame.map((each) => ({ ...each, author: safe(each.author), summary: safe(each.summary) }));
}

/** Scans many short texts in one pass, and looks up the redacted form of each. */
export async function redactorOf(texts: readonly string[]): Promise<(text: string) => string> {
  const distinct = [...new Set(texts)];
  const results = distinct.length === 0 ? [] : await redactTogether(distinct);
  const redacted = new Map(results.map(({ text }, index) => [distinct[index], text]));
  return (text) => redacted.get(text) ?? '';
}
