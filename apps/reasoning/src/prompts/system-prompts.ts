import { readFileSync } from 'node:fs';

const read = (name: string): string =>
  readFileSync(new URL(`../../prompts/${name}.md`, import.meta.url), 'utf8');

export const FIND_PROMPT = read('find');
export const REVISE_PROMPT = read('revise');
export const REFUTE_PROMPT = read('refute');
export const JUDGE_PROMPT = read('judge');
export const DISTIL_PROMPT = read('distil');
export const RELATE_PROMPT = read('relate');
export const CHECK_PROMPT = read('check');
export const ANSWER_PROMPT = read('answer');
export const REPLY_PROMPT = read('reply');
