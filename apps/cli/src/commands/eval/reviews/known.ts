import { redact } from '@precedent/redaction';
import { span, type Claim } from '../harness/claim.js';
import type { BenchRow, Issue } from './rows.js';

const CLAIM_CHARACTERS = 4500;

export interface Known {
  readonly golden: readonly Claim[];
  readonly negative: readonly Claim[];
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
