// PR-Agent's own Gitea server on loopback, set to do the least that is still a review: `/review` alone.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { tempDir, TestProcess } from '@precedent/testing';
import { acceptsConnections, freePort } from '../../../libs/testing/dist/servers/loopback.js';

const ABOUT = `import importlib.metadata as m, sysconfig; print(m.version('pr-agent'), sysconfig.get_path('purelib'))`;

export async function startPrAgent({ python, gitea, model }, stack) {
  const [, version, packages] = /^(\S+) (.*)/.exec(execFileSync(python, ['-c', ABOUT]).toString());
  const port = await freePort();
  const args = [
    '-m',
    'uvicorn',
    'pr_agent.servers.gitea_app:app',
    '--host',
    '127.0.0.1',
    '--port',
    `${port}`,
  ];
  const server = new TestProcess(python, args, {
    HOME: tempDir(),
    // LiteLLM ships the price list and the tokenizer that would otherwise be downloaded.
    LITELLM_LOCAL_MODEL_COST_MAP: 'True',
    TIKTOKEN_CACHE_DIR: join(packages, 'litellm/litellm_core_utils/tokenizers'),
    CONFIG__GIT_PROVIDER: 'gitea',
    CONFIG__MODEL: 'gpt-4o',
    CONFIG__FALLBACK_MODELS: '[]',
    CONFIG__LOG_LEVEL: 'WARNING',
    CONFIG__PUBLISH_OUTPUT_PROGRESS: 'false',
    OPENAI__API_BASE: `${model.url}/pr-agent/v1`,
    OPENAI__KEY: 'none',
    GITEA__URL: gitea.env.GITEA_URL,
    GITEA__PERSONAL_ACCESS_TOKEN: gitea.env.GITEA_TOKEN,
    GITEA__WEBHOOK_SECRET: gitea.env.GITEA_WEBHOOK_SECRET,
    GITEA__HANDLE_PUSH_TRIGGER: 'true',
    GITEA__PR_COMMANDS: '["/review"]',
    GITEA__PUSH_COMMANDS: '["/review"]',
  });
  stack.defer(() => server.kill());
  await server.until('PR-Agent to start', () => acceptsConnections(port));
  return {
    server,
    version,
    webhookUrl: `http://127.0.0.1:${port}/api/v1/gitea_webhooks`,
    expectReview: () => (requests) => requests.some(({ body }) => body.includes('PR Reviewer Guide')),
  };
}
