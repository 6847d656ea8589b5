import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, rename, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { digest, messageOf, PrecedentError } from '@precedent/contracts';
import { onMissing, systemCode } from './on-missing.js';

/** No review runs this long, so what is older was left by a run that was killed. */
export const STALE_AFTER_MS = 24 * 60 * 60 * 1000;

/** Machine, process id, and a random part. */
const NAME = /^([0-9a-f]{8})-(\d+)-[0-9a-f]{16}$/;
const MACHINE = digest([hostname()], 8);

/**
 * The gateway's folders under the data folder. They hold code that is not redacted, so only the user can
 * enter them, and each is named for its process, so that a later run can tell when it was abandoned.
 */
export class PrivateFolders {
  private readonly own = new Set<string>();

  constructor(readonly root: string) {}

  /** Makes an empty folder, and gives its name. */
  async create(): Promise<string> {
    const name = `${MACHINE}-${process.pid}-${randomBytes(8).toString('hex')}`;
    try {
      await mkdir(this.pathOf(name), { recursive: true, mode: 0o700 });
    } catch (error) {
      const message = `Cannot write to the data folder (${messageOf(error)}). Set PRECEDENT_HOME to one that you own.`;
      throw new PrecedentError('unavailable', message, { cause: error });
    }
    this.own.add(name);
    return name;
  }

  /** Names come back in messages, so one that could lead elsewhere is refused. */
  pathOf(name: string): string {
    if (!NAME.test(name))
      throw new PrecedentError('invalid-input', `${JSON.stringify(name)} names no snapshot.`);
    return join(this.root, name);
  }

  async remove(name: string): Promise<void> {
    await rm(this.pathOf(name), { recursive: true, force: true, maxRetries: 3 });
    this.own.delete(name);
  }

  /** Lends an empty folder for as long as `work` runs. */
  async borrow<T>(work: (dir: string) => Promise<T>): Promise<T> {
    const name = await this.create();
    try {
      return await work(this.pathOf(name));
    } finally {
      await this.remove(name);
    }
  }

  /** A folder that holds no code and outlives the process. It appears whole, or not at all. */
  async lasting(name: string, fill: (dir: string) => Promise<void>): Promise<string> {
    const target = join(this.root, name);
    if (existsSync(target)) return target;
    await this.borrow(async (dir) => {
      await fill(dir);
      await rename(dir, target).catch((error: unknown) => {
        if (!existsSync(target)) throw error;
      });
    });
    return target;
  }

  async removeOwn(): Promise<void> {
    await Promise.all([...this.own].map((name) => this.remove(name)));
  }

  async removeAbandoned(): Promise<void> {
    for (const name of await readdir(this.root).catch(onMissing([]))) {
      if (await this.isAbandoned(name)) await this.remove(name);
    }
  }

  private async isAbandoned(name: string): Promise<boolean> {
    const [, machine, pid] = NAME.exec(name) ?? [];
    if (machine === undefined) return false;
    if (machine === MACHINE && !isRunning(Number(pid))) return true;
    const stats = await stat(this.pathOf(name)).catch(onMissing(undefined));
    return stats !== undefined && Date.now() - stats.mtimeMs > STALE_AFTER_MS;
  }
}

function isRunning(pid: number): boolean {
  try {
    // Signal 0 is never sent: it only asks whether the process exists.
    return process.kill(pid, 0);
  } catch (error) {
    return systemCode(error) === 'EPERM';
  }
}
