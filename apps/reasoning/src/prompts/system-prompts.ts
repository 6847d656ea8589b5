import { readFileSync } from 'node:fs';

export const readPrompt = (name: string): string =>
  readFileSync(new URL(`../../prompts/${name}.md`, import.meta.url), 'utf8');

export const FINDINGS_PROMPT = readPrompt('findings');
export const REFUTE_PROMPT = readPrompt('refute');
export const JUDGE_PROMPT = readPrompt('judge');
export const DISTIL_PROMPT = readPrompt('distil');
export const RELATE_PROMPT = readPrompt('relate');
export const CHECK_PROMPT = readPrompt('check');
export const ANSWER_PROMPT = readPrompt('answer');
export const REPLY_PROMPT = readPrompt('reply');
export const REMARKS_PROMPT = readPrompt('remarks');
