import { createServer, type RequestListener } from 'node:http';
import { join } from 'node:path';
import { Settings } from '@precedent/config';
import {
  AddMemory,
  EraseTraces,
  GetFinding,
  GetMemory,
  ImportMemories,
  ListMemories,
  PrecedentError,
  ReadIgnoreList,
  Recall,
  RecordVerdict,
  ScreenFindings,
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

/** The service on a private bus, as a one-shot command runs it, with a stand-in for reasoning's findings. */
export async function startMemory(
  env: Record<string, string | undefined> = {},
  adapt = (ports: Ports) => ports,
) {
  const settings = new Settings({ PRECEDENT_HOME: tempDir(), PRECEDENT_EMBEDDING_MODEL: 'none', ...env });
  const ports = await openPrivatePorts(settings);
  const { bus } = ports;
  const service = await startService(memory, adapt(ports));
  const raised = new Map<string, FindingFacts>();
  await bus.respond('reasoning', GetFinding, async ({ findingId }) => {
    const finding = raised.get(findingId);
    if (!finding) throw new PrecedentError('not-found', `No finding ${findingId}.`);
    return { scope, reviewId: 'review-1', finding };
  });

  await bus.respond('reasoning', EraseTraces, async () => ({ findings: [] }));
  await bus.respond('gateway', ReadIgnoreList, async () => ({ ignore: [] }));

  let closed: Promise<void> | undefined;
  const close = () => (closed ??= service.close().then(() => closePorts(ports)));
  closers.push(close);

  const verdict =
    (verdict: 'accept' | 'reject') =>
    (finding: FindingFacts, reason?: string, fields = {}) => {
      raised.set(finding.id, finding);
      return bus.request(RecordVerdict, {
        findingId: finding.id,
        verdict,
        reason,
        by: 'maintainer',
        ...fields,
      });
    };

  return {
    bus,
    home: settings.home,
    close,
    accept: verdict('accept'),
    reject: verdict('reject'),
    add: (text: string, into = scope) => bus.request(AddMemory, { scope: into, text }),
    import: (...rows: unknown[]) => bus.request(ImportMemories, { scope, rows }),
    show: (id: string) => bus.request(GetMemory, { scope, id }),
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
