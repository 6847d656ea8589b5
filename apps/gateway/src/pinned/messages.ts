import type { Blame, ChangeOutline } from '@precedent/contracts';
import { redact, redactTogether } from '@precedent/redaction';
import { clip, DESCRIPTION_LENGTH, LINE_LENGTH } from '../change/clip.js';
import { commitsBetween } from '../git/history.js';
import type { Git } from '../git/run-git.js';

const MAX_COMMITS = 200;

export async function redactedLine(text: string): Promise<string> {
  return clip((await redact(text)).text, LINE_LENGTH);
}

/** What the commits say, oldest first. The first subject is the title: later ones tend to be fix-ups. */
export async function messagesOf(
  git: Git,
  base: string | undefined,
  head: string,
): Promise<Pick<ChangeOutline, 'title' | 'description' | 'author' | 'messageSecrets'>> {
  const commits = (await commitsBetween(git, base, head, MAX_COMMITS)).reverse();
  const messages = commits.map(({ message }) => message).filter(Boolean);
  const { text, secrets } = await redact(messages.join('\n\n'));
  const [subject = ''] = text.split('\n', 1);
  return {
    title: subject ? clip(subject, LINE_LENGTH) : `Commit ${head.slice(0, 7)}`,
    description: clip(text, DESCRIPTION_LENGTH),
    ...(commits[0] && { author: await redactedLine(commits[0].author) }),
    messageSecrets: secrets,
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
