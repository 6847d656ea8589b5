import { readFileSync } from 'node:fs';
import { SETTING_NAMES, Settings } from './settings.js';

test.each([
  [{}, undefined],
  [{ ANTHROPIC_API_KEY: '' }, undefined],
  [{ OPENAI_API_KEY: 'k' }, undefined],
  [{ ANTHROPIC_API_KEY: 'k\n' }, { provider: 'anthropic', id: 'claude-sonnet-5-5', apiKey: 'k' }],
  [{ ANTHROPIC_API_KEY: 'k', OPENAI_API_KEY: 'o' }, { provider: 'anthropic' }],
  [
    { OPENAI_API_KEY: 'o', PRECEDENT_MODEL: 'm' },
    { provider: 'openai', baseUrl: 'https://api.openai.com/v1' },
  ],
  [
    { ANTHROPIC_API_KEY: 'k', OPENAI_BASE_URL: 'http://localhost:8080/v1', PRECEDENT_MODEL: 'm' },
    { provider: 'openai', apiKey: undefined, price: undefined },
  ],
  [
    {
      ANTHROPIC_API_KEY: 'k',
      PRECEDENT_MODEL: 'm',
      PRECEDENT_MODEL_PRICES: '{"m": {"input": 1, "output": 5}}',
    },
    { price: { input: 1, output: 5 } },
  ],
])('%j chooses the model %j', (env, expected) => {
  expect(new Settings(env).model).toEqual(expected && expect.objectContaining(expected));
});

test.each([
  [{ PRECEDENT_DEPTH: 'deep' }, 'PRECEDENT_DEPTH: must be fast or thorough'],
  [{ ANTHROPIC_BASE_URL: 'localhost:8080' }, 'ANTHROPIC_BASE_URL: must be an http(s) URL'],
  [{ ANTHROPIC_API_KEY: 'Bearer k' }, 'ANTHROPIC_API_KEY: must hold the key alone'],
  [{ QDRANT_URL: 'qdrant:6333' }, 'QDRANT_URL: must be an http(s) URL'],
  [{ QDRANT_URL: 'https://me:k@qdrant.example' }, 'the key goes in QDRANT_API_KEY'],
  [{ QDRANT_URL: 'https://qdrant.example?api-key=k' }, 'the key goes in QDRANT_API_KEY'],
  [{ QDRANT_API_KEY: 'k\nk' }, 'QDRANT_API_KEY: must hold the key alone'],
  [{ PRECEDENT_MODEL_CONCURRENCY: '0' }, 'at least 1'],
  [{ PRECEDENT_MODEL_PRICES: '1,5' }, 'must be JSON'],
  [{ PRECEDENT_PROVIDER: 'anthropic' }, 'set ANTHROPIC_API_KEY'],
  [{ PRECEDENT_PROVIDER: 'openai' }, 'set PRECEDENT_MODEL'],
])('%j is refused by name', (env, message) => {
  expect(() => new Settings(env)).toThrow(message);
});

test('every setting is documented', () => {
  const manual = readFileSync(new URL('../../../docs/configuration.md', import.meta.url), 'utf8');
  expect(SETTING_NAMES.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
