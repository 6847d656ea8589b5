import {
  changedLinesIn,
  coversEveryPair,
  draft,
  eventually,
  finds,
  isJudging,
  reviewer,
  type ModelCall,
  type TestPull,
} from '@precedent/testing';

export const BASE = { 'README.md': '# Shop\n' };

export const calling = (name: string, options = '') =>
  `export async function ${name}(url) {\n  const response = await fetch(url${options});\n  return response.json();\n}\n`;
export const WITH_SIGNAL = ', { signal }';

export const NO_TIMEOUT = {
  title: 'The outbound request has no timeout',
  impact: 'A slow provider hangs the worker forever.',
  fix: 'Pass AbortSignal.timeout(5000) as the signal.',
  suggestion: '  const response = await fetch(url, { signal });',
};

export const isReadingReply = (call: ModelCall) =>
  call.system.includes('"question"') && call.system.includes('`intent`');
export const isFinding = (call: ModelCall) => call.system.startsWith('You review a change');

/** Objects to every added `fetch` without a signal. It cannot distil, finds every rejection general, and reads replies as `reply` says. */
export function pedant({ wording = {}, reply = undefined as object | undefined } = {}) {
  return reviewer((call) => {
    if (isReadingReply(call))
      return reply ? { answer: { answer: '', citations: [], ...reply } } : { status: 400 };
    if (isJudging(call)) return coversEveryPair(call);
    if (!isFinding(call)) return { answer: { lessons: [], relations: [] } };
    const bare = changedLinesIn(call.prompt).filter(
      ({ side, quote }) => side === 'new' && quote.includes('fetch(url)'),
    );
    return finds(...bare.map((line) => draft({ ...line, ...NO_TIMEOUT, ...wording })));
  });
}

/** What the bot has on a pull request. */
export async function postedOn(pull: TestPull) {
  const all = (await pull.comments()).filter(({ by }) => by === 'bot');
  const summaries = all.filter(({ body }) => body.startsWith('## Precedent'));
  const findings = all.filter(({ path, body }) => path && body.includes('**Impact:**'));
  const replies = all.filter((one) => !summaries.includes(one) && !findings.includes(one));
  return { all, summaries, summary: summaries[0]?.body, findings, replies };
}

/** Waits for a summary that says this. */
export function summarised(pull: TestPull, text = '## Precedent') {
  return eventually(async () => {
    const posted = await postedOn(pull);
    expect(posted.summary).toContain(text);
    return posted;
  });
}

export const asOf = (head: string) => `As of ${head.slice(0, 7)}`;
export const idOf = ({ body }: { body: string }) => /`([0-9a-f]{12})`/.exec(body)[1];
