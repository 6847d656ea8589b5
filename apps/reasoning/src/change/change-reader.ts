import type { Bus } from '@precedent/bus';
import {
  BlameFile,
  DescribeChange,
  hasRepository,
  ListImporters,
  PATIENTLY,
  ReadChangedFiles,
  ReadFile,
  ReadOverlay,
  SearchCode,
  type Blame,
  type BlameWanted,
  type ChangedFile,
  type ChangeOutline,
  type ChangeRef,
  type OutputOf,
  type Overlay,
  type Scope,
} from '@precedent/contracts';

/** Everything that a review reads of one change, all from the gateway and so all redacted. */
export class ChangeReader {
  constructor(
    private readonly bus: Bus,
    private readonly change: ChangeRef,
    private readonly scope: Scope,
  ) {}

  /** False for a patch that came alone, of which no more can be read than it holds. */
  get hasRepository(): boolean {
    return hasRepository(this.change);
  }

  describe(): Promise<ChangeOutline> {
    return this.bus.request(DescribeChange, { change: this.change }, PATIENTLY);
  }

  /** What lays a change from another machine over its hosted repository, if it is such a change. */
  async overlay(): Promise<Overlay | undefined> {
    const { change } = this;
    if (change.kind !== 'patch' || !this.hasRepository) return undefined;
    return (await this.bus.request(ReadOverlay, { patchId: change.patchId })).overlay;
  }

  /** As many of the paths, from the first, as fit one reply. */
  async changedFiles(paths: string[], blame: BlameWanted): Promise<ChangedFile[]> {
    return (await this.bus.request(ReadChangedFiles, { change: this.change, paths, blame }, PATIENTLY)).files;
  }

  async file(path: string): Promise<string[]> {
    return (await this.bus.request(ReadFile, { change: this.change, path })).lines;
  }

  async blame(path: string, startLine: number, endLine: number): Promise<Blame[]> {
    return (await this.bus.request(BlameFile, { change: this.change, path, startLine, endLine })).blame;
  }

  importers(path: string, limit: number): Promise<OutputOf<typeof ListImporters>> {
    return this.bus.request(ListImporters, { scope: this.scope, change: this.change, path, limit });
  }

  search(text: string, within: string | undefined, limit: number): Promise<OutputOf<typeof SearchCode>> {
    return this.bus.request(SearchCode, { change: this.change, text, within, limit });
  }
}
