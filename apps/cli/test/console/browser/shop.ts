import { fileURLToPath } from 'node:url';
import { requestOf } from '@precedent/api';
import {
  changedLinesIn,
  draft,
  finds,
  reviewer,
  ScriptedModel,
  startFakeGitHub,
  tempDir,
  TestProcess,
} from '@precedent/testing';
import { isFinding, NO_TIMEOUT } from '../../pulls/team.js';
import { shownIn } from '../../scholar.js';

export const ADMIN_TOKEN = 'a-long-admin-token-for-the-browser';
export const RULE = 'Money amounts are whole cents, so never parseFloat a price.';
export const FLOAT = {
  title: 'The price is read as a float',
  impact: 'Totals drift by fractions of a cent.',
  fix: 'Keep the price in whole cents.',
};

const MAIN = fileURLToPath(new URL('../../../dist/bundle/main.js', import.meta.url));
export const rate = (value) => `export function rate() {\n  return ${value};\n}\n`;
const ledger = (sum) =>
  `import { rate } from './rate.js';\n\nexport function book(cents) {\n  return ${sum};\n}\n`;

/** Objects to a bare `fetch`, and to `parseFloat` only when it has been shown the rule, which it then cites. */
export const usual = reviewer((call) => {
  if (!isFinding(call)) return { answer: { lessons: [], relations: [] } };
  const added = changedLinesIn(call.prompt).filter(({ side }) => side === 'new');
  const label = shownIn(call).find(({ text }) => text.includes(RULE))?.label;
  return finds(
    ...added
      .filter(({ quote }) => quote.includes('fetch(url)'))
      .map((line) => draft({ ...line, ...NO_TIMEOUT })),
    ...added
      .filter(({ quote }) => label && quote.includes('parseFloat'))
      .map((line) => draft({ ...line, ...FLOAT, citations: [label] })),
  );
});

/** The built `precedent serve`, with a scripted model, and a repository on a fake host whose ledger has been reverted. */
export async function openShop() {
  const [model, host] = await Promise.all([ScriptedModel.start(usual), startFakeGitHub()]);
  const server = new TestProcess(process.execPath, [MAIN, 'serve', '--port', '0'], {
    ...model.env(),
    ...host.env,
    PRECEDENT_HOME: tempDir(),
    PRECEDENT_EMBEDDING_MODEL: 'none',
    PRECEDENT_DEPTH: 'fast',
    PRECEDENT_SWEEP_SECONDS: '0',
    PRECEDENT_ADMIN_TOKEN: ADMIN_TOKEN,
  });
  const repository = await host.repository({
    'src/rate.ts': rate(1),
    'src/ledger.ts': ledger('cents * rate()'),
  });
  for (const how of ['round', 'floor']) {
    const commit = await repository.commit(
      { 'src/ledger.ts': ledger(`Math.${how}(cents * rate())`) },
      `Book with ${how}`,
    );
    const message = `Revert "Book with ${how}"\n\nThis reverts commit ${commit}.\n\nIt lost cents.`;
    await repository.commit({ 'src/ledger.ts': ledger('cents * rate()') }, message);
  }
  await server.printed('Sign in:');
  const url = /^Listening on (\S+)$/m.exec(server.stderr)[1];

  async function call(key, input = {}) {
    const { url: path, ...init } = requestOf(key, input);
    const headers = { 'content-type': 'application/json', authorization: `Bearer ${ADMIN_TOKEN}` };
    const response = await fetch(url + path, { ...init, headers });
    if (!response.ok) throw new Error(`${key}: ${await response.text()}`);
    return key.endsWith('/events') ? response.text() : response.json();
  }

  const { scope } = await call('GET /repository', { address: repository.url });
  await call('POST /memories', { scope, text: RULE });
  return {
    url,
    link: /^Sign in: (\S+)$/m.exec(server.stderr)[1],
    model,
    repository,
    scope,
    call,
    /** The address of a review, once it has ended. */
    async reviewed(from, options = {}) {
      const { id } = await call('POST /reviews', { from, ...options });
      await call('GET /reviews/{id}/events', { id });
      return `/reviews/${id}`;
    },
    async close() {
      await server.kill();
      await Promise.all([model.close(), host.close()]);
    },
  };
}

/** A patch that adds these files. */
export function adding(files) {
  return Object.entries(files)
    .map(([path, text]) => {
      const lines = text.trimEnd().split('\n');
      const head = `diff --git a/${path} b/${path}\nnew file mode 100644\n--- /dev/null\n+++ b/${path}\n`;
      return `${head}@@ -0,0 +1,${lines.length} @@\n${lines.map((line) => `+${line}\n`).join('')}`;
    })
    .join('');
}

export const patch = (scope, files) => ({ kind: 'patch', scope, text: adding(files) });
