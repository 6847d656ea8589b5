import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { describeWithServer } from '../describe-with-server.js';
import type { ServerKind } from '../server-kind.js';
import { loadSpec } from './openapi.js';
import { WatchedQdrant } from './watched-qdrant.js';

const inWorkspace = (path: string): string =>
  fileURLToPath(new URL(`../../../../../${path}`, import.meta.url));

/** Without Docker there is no Qdrant server to be had, so its program is a thin HTTP front on Qdrant's engine for Python. */
export const QDRANT: ServerKind = {
  name: 'Qdrant',
  urlVariable: 'QDRANT_URL',
  program: {
    command: inWorkspace('.venv/bin/python'),
    name: 'libs/testing/qdrant-front/requirements.txt into .venv',
    works: (python) => spawnSync(python, ['-c', 'import qdrant_edge']).status === 0,
    args: (port, dir) => [inWorkspace('libs/testing/qdrant-front/front.py'), String(port), dir],
  },
  container: { image: 'qdrant/qdrant:v1.19.2', port: 6333, env: { QDRANT__TELEMETRY_DISABLED: 'true' } },
  url: (host, port) => `http://${host}:${port}`,
};

/**
 * A suite with Qdrant behind a watching proxy. A test fails if one of its calls is not held to a scope, does not
 * wait, or departs from the OpenAPI file that PRECEDENT_TEST_QDRANT_SPEC names. Its collections are removed.
 */
export async function describeWithQdrant(
  name: string,
  suite: (qdrant: () => WatchedQdrant) => void,
): Promise<void> {
  const { afterEach, beforeEach, expect } = await import('@jest/globals');
  const { PRECEDENT_TEST_QDRANT_SPEC: specPath, QDRANT_API_KEY: apiKey } = process.env;
  const checkSpec = specPath ? await loadSpec(specPath) : undefined;
  await describeWithServer(QDRANT, name, (server) => {
    let qdrant: WatchedQdrant;
    beforeEach(() => {
      qdrant = new WatchedQdrant(server().url, apiKey?.trim(), checkSpec);
      return qdrant.start();
    });
    suite(() => qdrant);
    afterEach(async () => {
      await qdrant.stop();
      await qdrant.deleteCollections();
      expect(qdrant.faults).toEqual([]);
    });
  });
}
