import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempDir } from '../../temp-dir.js';
import { loadSpec } from './openapi.js';

const schema = { type: 'object', properties: { size: { anyOf: [{ type: 'integer' }, { nullable: true }] } } };
const json = { content: { 'application/json': { schema } } };
const put = { parameters: [{ name: 'wait', in: 'query' }], requestBody: json, responses: { 200: json } };

test.each([
  ['/boxes/a?wait=true', { size: 1 }, { size: null }, ''],
  ['/boxes/a/b', {}, {}, 'no such route'],
  ['/boxes/a?hurry=true', {}, {}, 'no parameter hurry'],
  ['/boxes/a', { size: 'big' }, {}, 'must be integer'],
  ['/boxes/a', { sise: 1 }, {}, 'additional properties'],
  ['/boxes/a', {}, { size: 'big' }, 'must be integer'],
])('PUT %s with %j and the reply %j has the fault %j', async (path, body, reply, fault) => {
  const file = join(tempDir(), 'openapi.json');
  writeFileSync(file, JSON.stringify({ paths: { '/boxes/{name}': { put } } }));
  const check = await loadSpec(file);

  expect(check({ method: 'PUT', url: new URL(path, 'http://api.example'), body }, reply)).toEqual(
    fault ? [expect.stringContaining(fault)] : [],
  );
});
