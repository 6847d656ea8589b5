import { createHash, createHmac } from 'node:crypto';
import { eventually } from '@precedent/testing';
import { calling, isFinding, pedant, postedOn, summarised } from '../pulls/team.js';
import { onlyReply, pasted } from '../slack/workspace.js';
import type { Watched } from './watched.js';

const hashOf = (text: string) => createHash('sha512').update(text).digest('base64').replace(/[\W_]/g, '');

/** What to look for, by entry point. Each has a secret of its own, so that a leak names its way in. */
export const secrets = new Map<string, string>();
/** A harmless word beside each secret, which shows that the text around it did get in. A random one would be redacted. */
export const witnessOf = (entry: string) => `beside${entry.replace(/\W+/g, '').toLowerCase()}only`;
/** A name in ordinary code. */
export const MARKER = 'quokkaLedgerTotal';

export function tokenFor(entry: string) {
  secrets.set(entry, hashOf(entry).slice(0, 36));
  return ['ghp', secrets.get(entry)].join('_');
}

const prose = (entry: string) => `Use ${tokenFor(entry)} for ${witnessOf(entry)}`;
const code = (entry: string) =>
  `const ${witnessOf(entry)} = '${tokenFor(entry)}';\nexport async function ${MARKER}(url) {\n  const response = await fetch(url);\n  return response.json();\n}\n`;
const fileName = (entry: string) => `${witnessOf(entry)}-${tokenFor(entry)}.ts`;
const added = (text: string) => text.trimEnd().split('\n');

export const BASE = {
  'AGENTS.md': `# Rules\n\nEvery deployment must be signed. ${prose('a document')}.\n`,
  '.precedent.yml': `instructions:\n  - paths: ['src/**']\n    text: ${prose('the configuration')}\n`,
  'old.py': `${witnessOf('a removed file')} = '${tokenFor('a removed file')}'\n`,
  'src/keys.ts': code('a file that the model reads'),
};

/** Reads files, searches and blames before it finds, as a real model may. */
export function inquisitive() {
  const finder = pedant({
    reply: { intent: 'question', answer: 'The worker does.' },
    wording: { title: `${MARKER} has no timeout` },
  });
  const tools = [
    { name: 'read_file', input: { path: 'src/keys.ts' } },
    // It fails, with a message that names the file.
    { name: 'read_file', input: { path: `src/${MARKER}.ts` } },
    { name: 'search_code', input: { text: 'const beside' } },
    { name: 'blame', input: { path: 'src/keys.ts', startLine: 1, endLine: 6 } },
  ];
  return (call) =>
    isFinding(call) && call.mayUseTools && call.toolResults.length === 0 ? { tools } : finder(call);
}

export async function throughGit(watched: Watched) {
  const { repository } = watched;
  await repository.commit(
    { 'src/keys.ts': `${BASE['src/keys.ts']}// Unused.\n` },
    prose('a past commit message'),
  );
  const pull = await repository.open(
    { 'src/charge.ts': code('an added file'), 'old.py': null, [fileName("a file's name")]: 'export {};\n' },
    { title: prose('a title'), body: prose('a description'), message: prose('a commit message') },
  );
  await summarised(pull, 'blocker');
  await watched.idle();
  return pull;
}

/** Nothing of these is kept, so their answers, and not a witness, show that they arrived. */
export const DISCARDED = ['a webhook', 'a malformed webhook', 'a malformed request'];

async function deliverTo({ cluster, host }: Watched, body: string) {
  const signature = createHmac('sha256', host.env.GITHUB_WEBHOOK_SECRET).update(body).digest('hex');
  const headers = {
    ...host.deliveries[0].headers,
    'x-github-delivery': signature,
    'x-hub-signature-256': `sha256=${signature}`,
    'content-type': 'application/json',
  };
  return (await fetch(`${cluster.urlOf('ingest')}/webhooks/github`, { method: 'POST', headers, body }))
    .status;
}

/** What else a dashboard shows: a review from the cache, one that a cap refuses, and a dead letter. */
export async function throughMishaps(watched: Watched) {
  const { repository, capped, host } = watched;
  const pay = { 'src/pay.ts': calling('pay').replace('.json()', '.text()') };
  for (const one of [repository, repository])
    await summarised(await one.open(pay, { title: 'Pay', message: 'Pay' }));
  await summarised(await capped.open(pay), 'daily cap of 10 tokens');
  await deliverTo(watched, host.deliveries[0].body.replaceAll('"number":1,', '"number":999,'));
  await watched.idle();
}

export async function throughPayloads(watched: Watched) {
  const { cluster, host } = watched;
  const [{ body }] = host.deliveries;
  const deliver = (text: string) => deliverTo(watched, text);
  expect(await deliver(JSON.stringify({ ...JSON.parse(body), label: prose('a webhook') }))).toBe(202);
  expect(await deliver(`{"title": ${prose('a malformed webhook')}`)).toBe(400);
  await expect(
    cluster.api('POST /reviews', { from: { kind: prose('a malformed request') } }),
  ).rejects.toThrow('400');
}

export async function throughDiscussion(watched: Watched, pull) {
  const finding = (await postedOn(pull)).findings.find(({ body }) => body.includes('no timeout'));
  const thread = await pull.comment('maintainer', prose('a thread'), { path: 'src/charge.ts', line: 1 });
  await pull.resolve(thread);
  await pull.reply('maintainer', finding.id, `Who calls this? ${prose('a reply')}`);
  await pull.reply('maintainer', finding.id, `@precedent accept ${prose('a reason in a reply')}`);
  await pull.comment('maintainer', `@precedent remember ${prose('a rule in a comment')}`);
  await pull.comment('maintainer', '@precedent learn');
  await watched.idle();
}

export async function throughSlack(watched: Watched) {
  const { slack, teacher: user } = watched;
  const message = await slack.mention(
    slack.channel,
    `${prose('a mention')}\n${pasted(code('a pasted snippet'))}`,
  );
  const summary = await onlyReply(slack, message, 'blocker');
  const files = [{ name: fileName("an uploaded file's name"), content: code('an uploaded file') }];
  await onlyReply(slack, await slack.mention(slack.channel, '', { files }), 'blocker');
  await slack.mention(message, `Who calls this? ${prose('a question in Slack')}`, { user });
  await slack.press(summary, { button: 'Reject', user });
  await slack.submit(
    await eventually(() => slack.views[0] ?? Promise.reject(new Error('No dialog is open.'))),
    prose('a reason in Slack'),
  );
  await watched.idle();
}

export async function throughConsole(watched: Watched, scope: string) {
  const api = watched.cluster.api.bind(watched.cluster);
  const reviewed = async (from) => {
    const { id } = await api('POST /reviews', { from: { scope, ...from } });
    await api(`GET /reviews/${id}/events`);
    return api(`GET /reviews/${id}`);
  };
  const lines = added(code('a patch'));
  const text = `${prose("a patch's message")}\n\n--- /dev/null\n+++ b/refund.ts\n@@ -0,0 +1,5 @@\n+${lines.join('\n+')}\n`;
  const review = await reviewed({ kind: 'patch', text });

  const whole = added(code('a prepared change'));
  const hunk = {
    oldStart: 0,
    oldCount: 0,
    newStart: 1,
    newCount: 5,
    lines: whole.map((text, at) => ({ kind: 'added', text, newLine: at + 1 })),
  };
  const file = {
    path: 'tax.ts',
    change: 'added',
    additions: 5,
    deletions: 0,
    hunks: [hunk],
    lines: whole,
    secrets: [],
    blame: [],
  };
  const patch = {
    title: prose("a prepared change's title"),
    description: '',
    messageSecrets: [],
    files: [file],
  };
  await reviewed({ kind: 'prepared', patch });

  await api(`POST /findings/${review.findings[0].id}/verdict`, {
    verdict: 'reject',
    reason: prose('a reason in the console'),
  });
  const { memory } = await api('POST /memories', {
    scope,
    text: prose('a memory'),
    reason: prose("a memory's reason"),
  });
  await api(`PATCH /memories/${memory.id}`, { scope, text: prose('an edit') });
  await api('PATCH /scopes/settings', { scope, mission: prose('a mission') });
  await api('POST /playbook/ask', { scope, question: `${prose('a question')}?` });
  await api('POST /memory/recall', {
    scope,
    limit: 5,
    queries: [{ id: 'one', path: '', hunk: prose('a recall') }],
  });
  await api(`GET /memory/search?${new URLSearchParams({ scope, text: prose('a search') })}`);
  await api(`GET /reviews?${new URLSearchParams({ text: prose('a search of reviews') })}`);
  const thread = {
    id: 'b',
    path: 'tax.ts',
    hunk: `+${added(code('imported code'))[0]}`,
    comments: [{ author: 'ana', body: prose('an imported thread') }],
  };
  await api('POST /memory/import', { scope, rows: [{ id: 'a', text: prose('an imported rule') }, thread] });
  await watched.idle();
  return review;
}
