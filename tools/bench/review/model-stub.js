// A model that answers at once over OpenAI's API, to Precedent and PR-Agent alike, and measures both the same way.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { listenOnLoopback } from '@precedent/testing';
import { chatApi } from '../../../libs/testing/dist/model/chat-api.js';
import { changedLinesIn, draft } from '../../../libs/testing/dist/model/reviewers.js';
import { PLANTED } from './changes.js';

const CHARACTERS_PER_TOKEN = 4;
const ISSUES = [
  ['The result is used before it is checked', 'A failed call goes unnoticed.', 'Check the result first.'],
  ['The lock is held across a slow call', 'Other workers stall behind it.', 'Release the lock sooner.'],
  ['The last item is left out of the total', 'Every order is undercharged.', 'Loop to the very end.'],
];

function forPrecedent(prompt) {
  const planted = changedLinesIn(prompt).filter(
    ({ side, quote }) => side === 'new' && quote.includes(PLANTED),
  );
  const findings = planted.map((line) => {
    const [title, impact, fix] = ISSUES[line.line % ISSUES.length];
    return draft({ ...line, title, impact, fix });
  });
  return JSON.stringify({ findings, questions: [] });
}

/** JSON is YAML too. */
function forPrAgent(prompt) {
  const issues = prompt.split(/^## File: /m).flatMap((section) => {
    const [, path] = /^'(.*)'/.exec(section) ?? [];
    const [, line] = new RegExp(`^(\\d+) \\+.*${PLANTED}`, 'm').exec(section) ?? [];
    if (!path || !line) return [];
    const [title, impact, fix] = ISSUES[line % ISSUES.length];
    const about = { relevant_file: path, issue_header: title, issue_content: `${impact} ${fix}` };
    return { ...about, start_line: Number(line), end_line: Number(line) };
  });
  const usual = { 'estimated_effort_to_review_[1-5]': 2, relevant_tests: 'No', security_concerns: 'No' };
  return JSON.stringify({ review: { ...usual, key_issues_to_review: issues } }, null, 2);
}

export async function startModelStub() {
  const calls = [];
  const server = createServer(async (request, response) => {
    const { messages, stream, response_format: format, tools } = await json(request);
    const prompt = messages.at(-1).content;
    const answer = request.url.startsWith('/pr-agent/') ? forPrAgent(prompt) : forPrecedent(prompt);
    const sent = [...messages.map(({ content }) => content), JSON.stringify(format), JSON.stringify(tools)];
    const [input, output] = [sent.join(''), answer].map(({ length }) =>
      Math.ceil(length / CHARACTERS_PER_TOKEN),
    );
    calls.push({ tokens: input + output });
    response.writeHead(200, { 'content-type': stream ? 'text/event-stream' : 'application/json' });
    if (stream) return response.end(chatApi.stream({ answer }, { input, output }).join(''));
    const choices = [{ index: 0, message: { role: 'assistant', content: answer }, finish_reason: 'stop' }];
    const usage = { prompt_tokens: input, completion_tokens: output, total_tokens: input + output };
    response.end(
      JSON.stringify({ id: 'stub', object: 'chat.completion', created: 0, model: 'stub', choices, usage }),
    );
  });
  const url = `http://127.0.0.1:${await listenOnLoopback(server)}`;
  return { url, calls, [Symbol.dispose]: () => server.close().closeAllConnections() };
}
