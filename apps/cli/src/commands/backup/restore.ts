import { randomUUID } from 'node:crypto';
import { open, rm, writeFile, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { messageOf, PrecedentError } from '@precedent/contracts';
import type { RawRecord, WholeStore } from '@precedent/records';
import type { Context } from '../../context.js';
import { recordsOfBackup } from './archive.js';
import { LOCAL, NOT_BACKED_UP, renewed } from './kinds.js';
import { keepServersOut } from './servers.js';
import { counted, placeOf, Tally, withStore, type Options } from './stores.js';
import { Undone } from './undone.js';

const CHUNK_BYTES = 64 * 1024;

interface RestoreOptions extends Options {
  readonly replace?: boolean;
  readonly check?: boolean;
}

export async function restore(context: Context, file: string, options: RestoreOptions): Promise<void> {
  const { terminal, settings } = context;
  const name = file === '-' ? 'The input' : context.resolve(file);
  // Both readings use one handle, so a newer backup that takes the name meanwhile is not the one restored.
  await using handle = file === '-' ? await spool(context.process.stdin) : await openFile(name);
  let createdAt = '';
  const read = (): AsyncIterable<RawRecord> =>
    recordsOfBackup(Readable.from(chunksOf(handle)), name, (header) => ({ createdAt } = header));

  const [tally, undone] = [new Tally(), new Undone()];
  for await (const record of read()) {
    tally.add(record);
    undone.add(record);
  }
  const result = { createdAt, ...tally.summary };
  const contents = `${counted(result.records, 'record')} of ${createdAt}`;
  if (options.check) {
    terminal.show(options.format, result, `${name} is a whole backup: ${contents}.`);
    return;
  }

  const place = placeOf(settings);
  await withStore(context, async (store) => {
    await using held = new AsyncDisposableStack();
    await keepServersOut(settings, held);
    if (!options.replace) await requireEmpty(store, place);
    // Said first, since afterwards nothing remembers it.
    terminal.notices(await undone.noticesFor(store));
    await store.replace(renewed(read()), LOCAL);
  });
  terminal.show(options.format, result, `Restored ${contents} to ${place}.`);
}

async function requireEmpty(store: WholeStore, place: string): Promise<void> {
  if (await store.isHalfRestored()) return;
  const kinds = (await store.kinds()).filter((kind) => !NOT_BACKED_UP.includes(kind));
  if (kinds.length === 0) return;
  throw new PrecedentError(
    'invalid-input',
    `${place} already holds records (${kinds.join(', ')}). Back them up, then pass --replace to erase them.`,
  );
}

async function openFile(path: string): Promise<FileHandle> {
  const handle = await open(path).catch((error: unknown) => {
    throw new PrecedentError('invalid-input', `Cannot read ${path}: ${messageOf(error)}`);
  });
  if ((await handle.stat()).isFile()) return handle;
  await handle.close();
  throw new PrecedentError('invalid-input', `${path} is not a file. Name a backup, or pipe one in with -.`);
}

/** A pipe can be read only once. The copy has no name, so it goes with the process however that ends. */
async function spool(input: Readable): Promise<FileHandle> {
  const path = join(tmpdir(), `precedent-${randomUUID()}`);
  const handle = await open(path, 'wx+', 0o600);
  await rm(path);
  await writeFile(handle, input);
  return handle;
}

/** A handle's own stream would close it. */
async function* chunksOf(handle: FileHandle): AsyncIterable<Buffer> {
  for (let position = 0; ;) {
    const { buffer, bytesRead } = await handle.read({ buffer: Buffer.alloc(CHUNK_BYTES), position });
    if (bytesRead === 0) return;
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}
