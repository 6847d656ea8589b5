import { digest, type Finding } from '@precedent/contracts';
import { redact } from '@precedent/redaction';
import type { Claim } from './results.js';
import type { BenchRow, Issue } from './rows.js';

const CLAIM_CHARACTERS = 4500;

export interface Known {
  readonly golden: readonly Claim[];
  readonly negative: readonly Claim[];
}

export function keyOf({ text, path, lines }: Claim): string {
  return digest([text, path, lines], 16);
}

/** Citations are left out, so that the judge is not told which review had memory. */
export function claimOf({ title, impact, fix, path, line, endLine }: Finding): Claim {
  return { text: [title, impact, fix].join('\n').trim(), path, lines: span(line, endLine) };
}

export async function knownOf({ golden, negative }: BenchRow): Promise<Known> {
  return {
    golden: await Promise.all(golden.map(issueOf)),
    negative: await Promise.all(negative.map(issueOf)),
  };
}

async function issueOf({ text, path, startLine, endLine }: Issue): Promise<Claim> {
  const safe = (await redact(text)).text.slice(0, CLAIM_CHARACTERS).toWellFormed();
  return { text: safe, path, lines: startLine === undefined ? undefined : span(startLine, endLine) };
}

function span(start: number, end = start): string {
  return end === start ? String(start) : `${start}-${end}`;
}
