import type { Bus } from '@precedent/bus';
import { exclusionByPath } from '@precedent/change';
import {
  hasCode,
  ListTree,
  LocateHostedRepository,
  PATIENTLY,
  PinRepository,
  PrecedentError,
  ReadChangeConfig,
  type ChangeRef,
  type RepositorySource,
  type TreeFile,
} from '@precedent/contracts';
import { readBlobs } from '../../blobs.js';

/** A repository's files at its tip, less those that no review reads. */
export class Codebase {
  private constructor(
    private readonly bus: Bus,
    private readonly change: ChangeRef,
    readonly files: readonly TreeFile[],
  ) {}

  /** With no source, the hosted repository that the scope names. Fails with `unavailable`. */
  static async open(bus: Bus, scope: string, source: RepositorySource | undefined): Promise<Codebase> {
    try {
      const from = source ?? (await bus.request(LocateHostedRepository, { address: scope })).repository;
      const change = await bus.request(PinRepository, { from }, PATIENTLY);
      const config = await bus.request(ReadChangeConfig, { change }, PATIENTLY);
      const { files } = await bus.request(ListTree, { change, at: 'head' }, PATIENTLY);
      return new Codebase(
        bus,
        change,
        files.filter(({ path }) => !exclusionByPath(path, config)),
      );
    } catch (error) {
      if (!hasCode(error, 'invalid-input', 'not-found', 'too-large', 'unavailable')) throw error;
      const why =
        source || error.code !== 'invalid-input' ? error.message : 'Run this in a clone, or give --repo.';
      throw new PrecedentError('unavailable', `The repository could not be read. ${why}`);
    }
  }

  /** Leaves out what is binary or too large. */
  async *read(files: readonly TreeFile[]): AsyncGenerator<{ path: string; text: string }> {
    const byBlob = Map.groupBy(files, ({ blob }) => blob);
    for await (const { blob, text } of readBlobs(this.bus, this.change, [...byBlob.keys()])) {
      if (text !== undefined) for (const { path } of byBlob.get(blob) ?? []) yield { path, text };
    }
  }

  async linesOf(path: string | undefined): Promise<string[] | undefined> {
    const [file] = await Array.fromAsync(this.read(this.files.filter((each) => each.path === path)));
    return file?.text.split('\n');
  }
}
