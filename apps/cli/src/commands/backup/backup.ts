import { createReadStream } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { PrecedentError } from '@precedent/contracts';
import { halfRestored, type RawRecord, type WholeStore } from '@precedent/records';
import type { Context } from '../../context.js';
import { isBackup, linesOfBackup } from './archive.js';
import { contentsOf, NOT_BACKED_UP } from './kinds.js';
import { writeWhole } from './partial-file.js';
import {
  counted,
  explainingWrites,
  placeOf,
  storeSettings,
  Tally,
  withStore,
  type Options,
} from './stores.js';

export async function backup(context: Context, file: string, { format }: Options): Promise<void> {
  const { terminal, process } = context;
  const settings = storeSettings(context);
  const place = placeOf(settings);
  // Resolving would drop the slash, and every night's backup would replace one file of the folder's name.
  if (file.endsWith('/'))
    throw new PrecedentError(
      'invalid-input',
      `${file} is a folder. Name a file, such as ${file}team.backup.`,
    );
  const path = file === '-' ? undefined : await replaceable(context.resolve(file));
  if (!path && process.stdout.isTTY)
    throw new PrecedentError('invalid-input', 'A backup is not text. Name a file, or redirect the output.');

  const tally = new Tally();
  const copy = async (store: WholeStore): Promise<void> => {
    await requireWorthCopying(store, place);
    async function* records(): AsyncIterable<RawRecord> {
      for await (const record of store.dump(NOT_BACKED_UP)) {
        tally.add(record);
        yield record;
      }
      // One that began meanwhile has erased records under the copy.
      if (await store.isHalfRestored()) throw halfRestored();
    }
    const write = (output: Writable): Promise<void> =>
      pipeline(linesOfBackup(records()), createGzip(), output, { end: output !== process.stdout });
    await (path ? writeWhole(context, path, write) : write(process.stdout)).catch(
      explainingWrites(path ?? 'the backup'),
    );
  };
  await withStore(settings, copy, { onlyReads: true });

  const { summary } = tally;
  const line = `Backed up ${counted(summary.records, 'record')} from ${place}`;
  if (path) terminal.show(format, { file: path, ...summary }, `${line} to ${path}.`);
  else terminal.notices([`${line}.`]);
}

/** A job with the wrong settings must not replace yesterday's backup with an empty one. */
async function requireWorthCopying(store: WholeStore, place: string): Promise<void> {
  if (await store.isHalfRestored()) throw halfRestored();
  if ((await contentsOf(store)).length > 0) return;
  throw new PrecedentError(
    'not-found',
    `${place} holds nothing to back up. Check PRECEDENT_HOME and NATS_URL.`,
  );
}

/** The real path, if nothing is there but an earlier backup. */
async function replaceable(path: string): Promise<string> {
  const found = await stat(path).catch(() => undefined);
  if (!found) return path;
  if (found.isFile() && (found.size === 0 || (await isBackup(createReadStream(path))))) return realpath(path);
  throw new PrecedentError(
    'invalid-input',
    `${path} exists and is not a Precedent backup. Name another file.`,
  );
}
