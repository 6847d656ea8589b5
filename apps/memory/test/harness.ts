import { createServer, type RequestListener } from 'node:http';
import { join } from 'node:path';
import { Settings } from '@precedent/config';
import {
  AddMemory,
  GetMemory,
  ListMemories,
  Recall,
  ScreenFindings,
  SetMemoryStatus,
  StoreRows,
  StoreVerdict,
  type FindingFacts,
} from '@precedent/contracts';
import { SqliteIndex } from '@precedent/search-index';
import { closePorts, openPrivatePorts, startService, type Ports } from '@precedent/service';
import { listenOnLoopback, tempDir } from '@precedent/testing';
import { memory } from '../src/index.js';

export const scope = 'example.com/shop/api';

const closers: (() => Promise<unknown>)[] = [];

afterEach(async () => {
  for (const close of closers.splice(0).reverse()) await close();
});

/** The service on a private bus, as a one-shot command runs it. */
export async function startMemory(
  env: Record<string, string | undefined> = {},
  adapt = (ports: Ports) => ports,
) {
  const settings = new Settings({ PRECEDENT_HOME: tempDir(), PRECEDENT_EMBEDDING_MODEL: 'none', ...env });
  const ports = await openPrivatePorts(settings);
  const { bus } = ports;
  const service = await startService(memory, adapt(ports));

  let closed: Promise<void> | undefined;
  const close = () => (closed ??= service.close().then(() => closePorts(ports)));
  closers.push(close);

  const raised = new Map<string, FindingFacts>();
  const verdict =
    (verdict: 'accept' | 'reject') =>
    (finding: FindingFacts, reason?: string, fields = {}) => {
      raised.set(finding.id, finding);
      const given = { verdict, reason, by: 'maintainer', ...fields };
      return bus.request(StoreVerdict, { ...given, raised: { scope, reviewId: 'review-1', finding } });
    };
  const show = (id: string) => bus.request(GetMemory, { scope, id });
  const setStatus =
    (status: 'active' | 'retired') =>
    async (id: string, fields = {}) => {
      const finding = raised.get((await show(id)).findingId);
      return bus.request(SetMemoryStatus, { scope, id, status, finding, ...fields });
    };

  return {
    bus,
    home: settings.home,
    close,
    accept: verdict('accept'),
    reject: verdict('reject'),
    add: (text: string, into = scope) => bus.request(AddMemory, { scope: into, text }),
    import: (...rows: unknown[]) => bus.request(StoreRows, { scope, rows }),
    retire: setStatus('retired'),
    restore: setStatus('active'),
    show,
    list: async () => (await bus.request(ListMemories, { scope })).memories,
    screen: (...findings: FindingFacts[]) => bus.request(ScreenFindings, { scope, findings }),
    async recall(hunk: string, path = 'src/new.ts') {
      const { results, notices } = await bus.request(Recall, {
        scope,
        queries: [{ id: 'q', path, hunk }],
        limit: 5,
      });
      return {
        titles: results[0].memories.map(({ title }) => title),
        memories: results[0].memories,
        notices,
      };
    },
  };
}

/** Opens the service's index as another process would. */
export function indexIn(home: string) {
  const index = new SqliteIndex(join(home, 'index'));
  closers.push(() => index.close());
  return index;
}

/** A model hub on loopback, with settings that point at it and at an empty cache. */
export async function startHub(answer: RequestListener) {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url ?? '');
    answer(request, response);
  });
  closers.push(() => new Promise((resolve) => server.close(resolve).closeAllConnections()));
  const url = `http://127.0.0.1:${await listenOnLoopback(server)}`;
  return {
    url,
    requests,
    env: { HF_ENDPOINT: url, PRECEDENT_MODEL_CACHE: tempDir(), PRECEDENT_EMBEDDING_MODEL: undefined },
  };
}

export const startBrokenHub = () => startHub((_, response) => response.writeHead(503).end());
