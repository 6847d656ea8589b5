import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { TestProcess } from '@precedent/testing';

// This reads what `npm test` has built. Most other tests run the modules from which it was made.
const BUNDLE = new URL('../dist/bundle/', import.meta.url);
const IMPORTED = /(?:^import (?:.* from )?|\bimport\(|\b__require(?:\(\))?\()"([^"]+)"/gm;
/** Nest names these, for transports and features that are not used. */
const NEVER_LOADED = /^(@grpc\/|@nestjs\/websockets|amqp|class-(transformer|validator)$|kafkajs$|mqtt$)/;

/** Every chunk that the command can reach, and every package that was left outside. */
function reachable() {
  const [chunks, packages] = [new Set(['./main.js']), new Set<string>()];
  for (const chunk of chunks) {
    for (const [, name] of readFileSync(new URL(chunk, BUNDLE), 'utf8').matchAll(IMPORTED)) {
      if (name.startsWith('.')) chunks.add(name);
      else if (!isBuiltin(name) && !NEVER_LOADED.test(name)) packages.add(name);
    }
  }
  return { chunks: [...chunks], packages: [...packages] };
}

test('every chunk of the command loads, and only native packages are left outside', async () => {
  const { chunks, packages } = reachable();
  expect(packages.filter((name) => !name.startsWith('@ast-grep/'))).toEqual(['sqlite-vec']);
  expect(chunks).toContainEqual(expect.stringContaining('socket-client'));

  // These two would run the command.
  const late = chunks.filter((name) => !/^\.\/(main\.js|start-[\w-]{8}\.js)$/.test(name));
  const script = late.map((name) => `await import(${JSON.stringify(new URL(name, BUNDLE))});`).join('\n');
  const loader = new TestProcess(process.execPath, ['--input-type=module', '--eval', script]);

  expect([await loader.exited, loader.stdout, loader.stderr]).toEqual([0, '', '']);
});
