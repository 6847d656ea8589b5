import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { digest, messageOf, parseRows, PrecedentError } from '@precedent/contracts';
import { tryLock } from '@precedent/sqlite';
import { z } from 'zod';
import type { Arm } from './arms.js';
import { differences, Setup } from './setup.js';

const FORMAT = 1;
const Manifest = z.object({
  format: z.literal(FORMAT, 'is that of another version of Precedent'),
  setup: Setup,
});
const [MANIFEST, LOCK] = ['run.json', 'run.lock'];

const mistake = (message: string): PrecedentError => new PrecedentError('invalid-input', message);

/** What a run has paid for. The same folder resumes it and, as a recording, replays it. */
export class RunFolder {
  constructor(readonly dir: string) {}

  async recordedSetup(): Promise<Setup> {
    const manifest = await read(join(this.dir, MANIFEST), Manifest);
    if (manifest) return manifest.setup;
    throw mistake(`${this.dir} holds no recording. Make one with --record.`);
  }

  /** Takes the folder for one run, unless it holds another's results or somebody else's files. */
  async claim(setup: Setup, fresh: boolean, mayDiffer: readonly (keyof Setup)[] = []): Promise<Disposable> {
    const file = join(this.dir, MANIFEST);
    await mkdir(this.dir, { recursive: true }).catch((error: unknown) => {
      throw mistake(`Cannot keep the run in ${this.dir}: ${messageOf(error)}.`);
    });
    const names = await readdir(this.dir);
    if (
      !names.includes(LOCK) &&
      !(await read(file, Manifest)) &&
      names.some((name) => !name.startsWith('.'))
    ) {
      throw mistake(`${this.dir} holds other files. Give --record a new or empty folder.`);
    }
    const lock = tryLock(join(this.dir, LOCK));
    if (!lock)
      throw mistake(`Another run is using ${this.dir}. Wait for it, or give --record another folder.`);
    try {
      const earlier = fresh ? undefined : await read(file, Manifest);
      const changed = earlier ? differences(earlier.setup, setup, mayDiffer) : [];
      if (changed.length > 0) {
        throw mistake(
          `${this.dir} holds a run with other settings: ${changed.join('; ')}. ` +
            'Give --record another folder, or discard that run with --fresh.',
        );
      }
      if (!earlier) await rm(join(this.dir, 'rows'), { recursive: true, force: true });
      await write(file, { format: FORMAT, setup });
    } catch (error) {
      lock.release();
      throw error;
    }
    return {
      [Symbol.dispose]: () => {
        lock.release();
      },
    };
  }

  load<T>(id: string, schema: z.ZodType<T>): Promise<T | undefined> {
    return read(this.fileOf(id, 'result.json'), schema);
  }

  save(id: string, state: object): Promise<void> {
    return write(this.fileOf(id, 'result.json'), state);
  }

  tapeOf(id: string, arm: Arm): string {
    return this.fileOf(id, `${arm}.jsonl`);
  }

  private fileOf(id: string, name: string): string {
    return join(this.dir, 'rows', `${slugOf(id).slice(0, 60)}-${digest([id], 8)}`, name);
  }
}

/** An id as a file's name, such as `acme-shop-12` for `acme/shop#12`. */
export function slugOf(id: string): string {
  return id.replace(/[^\p{L}\p{N}_.-]+/gu, '-');
}

async function read<T>(file: string, schema: z.ZodType<T>): Promise<T | undefined> {
  if (!existsSync(file)) return undefined;
  return parseRows(file, await readFile(file, 'utf8'), schema)[0]?.value;
}

/** Whole or not at all, whenever the run is interrupted. */
async function write(file: string, value: unknown): Promise<void> {
  await mkdir(dirname(file), { recursive: true });
  await writeFile(`${file}.new`, `${JSON.stringify(value, null, 2)}\n`);
  await rename(`${file}.new`, file);
}
