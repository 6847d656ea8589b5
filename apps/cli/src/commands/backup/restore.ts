import { randomUUID } from 'node:crypto';
import { open, rm, writeFile, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { messageOf, PrecedentError } from '@precedent/contracts';
import {
  areSqliteRecordsDamaged,
  moveSqliteRecordsAside,
  type RawRecord,
  type WholeStore,
} from '@precedent/records';
import type { Context } from '../../context.js';
import { recordsOfBackup } from './archive.js';
import { BackupKeys, contentsOf, LOCAL, renewed, restoreWarnings } from './kinds.js';
import { keepServersOut } from './servers.js';
import {
  counted,
  explainingWrites,
  placeOf,
  storeSettings,
  Tally,
  withStore,
  type Options,
} from './stores.js';

const CHUNK_BYTES = 64 * 1024;

interface RestoreOptions extends Options {
  readonly replace?: boolean;
  readonly check?: boolean;
}

export async function restore(context: Context, file: string, options: RestoreOptions): Promise<void> {
  const { terminal } = context;
  const name = file === '-' ? 'The input' : context.resolve(file);
  // Both readings use one handle, so a newer backup that takes the name meanwhile is not the one restored.
  await using handle = file === '-' ? await spool(context.process.stdin) : await openFile(name);
  let createdAt = '';
  const read = (): AsyncIterable<RawRecord> =>
    recordsOfBackup(Readable.from(chunksOf(handle)), name, (header) => ({ createdAt } = header));

  const [tally, keys] = [new Tally(), new BackupKeys()];
  for await (const record of read()) {
    tally.add(record);
    keys.add(record);
  }
  const result = { createdAt, ...tally.summary };
  const contents = `${counted(result.records, 'record')} of ${createdAt}`;
  if (options.check) {
    terminal.show(options.format, result, `${name} is a whole backup: ${contents}.`);
    return;
  }

  const settings = storeSettings(context);
  const place = placeOf(settings);
  await using held = new AsyncDisposableStack();
  await keepServersOut(settings, held);
  if (!settings.natsUrl && areSqliteRecordsDamaged(settings.home))
    terminal.notices([setDamagedAside(settings.home, options)]);
  await withStore(settings, async (store) => {
    if (!options.replace) await requireEmpty(store, place);
    // Said first, since afterwards nothing remembers it.
    terminal.notices(await restoreWarnings(keys, store));
    await store.replace(renewed(read(), keys), LOCAL);
  });
  terminal.show(options.format, result, `Restored ${contents} to ${place}.`);
}

/** A damaged file cannot be emptied, and it is the likeliest reason for a restore. */
function setDamagedAside(home: string, { replace }: RestoreOptions): string {
  if (!replace) {
    const advice = 'Pass --replace to move them aside and restore.';
    throw new PrecedentError('invalid-input', `The records in ${home} are damaged. ${advice}`);
  }
  return `The damaged records are now ${moveSqliteRecordsAside(home)}. Forgetting cannot reach them, so delete them soon.`;
}

async function requireEmpty(store: WholeStore, place: string): Promise<void> {
  if (await store.isHalfRestored()) return;
  const kinds = await contentsOf(store);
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
  if ('isTTY' in input && input.isTTY === true)
    throw new PrecedentError('invalid-input', 'A backup is not text. Name a file, or pipe one in.');
  const path = join(tmpdir(), `precedent-${randomUUID()}`);
  const explain = explainingWrites(`a copy of the input in ${tmpdir()}`);
  await using opening = new AsyncDisposableStack();
  const handle = opening.use(await open(path, 'wx+', 0o600).catch(explain));
  await rm(path);
  await writeFile(handle, input).catch(explain);
  opening.move();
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
