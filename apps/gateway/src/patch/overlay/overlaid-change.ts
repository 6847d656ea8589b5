import { EXCLUSIONS } from '@precedent/change';
import { pathMatcher } from '@precedent/config';
import {
  LIMITS,
  PrecedentError,
  type Blame,
  type ChangedFile,
  type ChangeOutline,
  type Exclusion,
  type Overlay,
  type PreparedPatch,
  type RepoConfig,
  type RepositoryRef,
  type SentFile,
  type TreeFile,
} from '@precedent/contracts';
import { numberLines } from '@precedent/diff';
import type { BlobText, ChangeReader, Past } from '../../change/change-reader.js';
import { searchFiles, type SearchQuery, type SearchResult } from '../../change/search.js';
import type { LineRange } from '../../git/blame.js';
import { unsearchedAsIgnored } from '../../pinned/unsearched.js';
import { PatchChange, type PatchTerms } from '../patch-change.js';
import { layersOf, replacedPaths, treeFileOf, type Layer } from './layers.js';
import { blameThrough } from './origins.js';

/** Asks a question of one commit of a hosted repository. */
export type ReadHosted = <T>(
  repository: RepositoryRef,
  commit: string,
  ask: (reader: ChangeReader) => T | Promise<T>,
) => Promise<T>;

/** JSON may spell one byte with six, and the host's blobs take their share of a reply. */
const BATCH_BYTES = LIMITS.replyBytes / 32;

/**
 * A change from another machine, laid over a commit that its host has. What was sent stays in memory: none of it
 * becomes a git object, so it cannot reach a mirror, and any replica can answer from the records alone.
 */
export class OverlaidChange implements ChangeReader {
  private readonly patch: PatchChange;
  private readonly isIgnored: (path: string) => boolean;
  private readonly layers: Record<'base' | 'head', Layer>;
  private readonly listed = new Map<SentFile, TreeFile>();
  private readonly byBlob = new Map<string, SentFile>();

  constructor(
    patch: PreparedPatch,
    terms: PatchTerms,
    private readonly overlay: Overlay,
    private readonly readHosted: ReadHosted,
  ) {
    this.patch = new PatchChange(patch, terms);
    this.isIgnored = pathMatcher(terms.config.ignore);
    this.layers = layersOf(overlay, [...this.patch.files.values()], this.isIgnored);
    for (const file of new Set([...this.layers.base.values(), ...this.layers.head.values()])) {
      if (!file) continue;
      const listed = treeFileOf(file);
      this.listed.set(file, listed);
      this.byBlob.set(listed.blob, file);
    }
  }

  describe(): ChangeOutline {
    return this.patch.describe([]);
  }

  config(): RepoConfig {
    return this.patch.config();
  }

  changedFiles(paths: readonly string[]): ChangedFile[] {
    return this.patch.changedFiles(paths);
  }

  past(): Promise<Past | undefined> {
    return this.atHost((host) => host.past?.());
  }

  async tree(at: 'base' | 'head', changedOnly: boolean): Promise<TreeFile[]> {
    const layer = this.layers[at];
    const sent = [...layer.values()].flatMap((file) => (file && this.listed.get(file)) ?? []);
    const changed = [...this.patch.files.values()];
    if (changedOnly && at === 'head') return sent.filter(({ path }) => this.patch.files.has(path));
    const hosted = (await this.atHost((host) => host.tree?.('head', false))) ?? [];
    const kept = hosted.filter(({ path }) => !layer.has(path));
    const files = [
      ...kept.map((file) => (this.isIgnored(file.path) ? ignored(file.path) : file)),
      ...sent,
    ].sort(byPath);
    const replaced = new Set(replacedPaths(changed));
    return changedOnly ? files.filter(({ path }) => replaced.has(path)) : files;
  }

  async blobs(ids: readonly string[]): Promise<BlobText[]> {
    const hosted = ids.filter((id) => !this.byBlob.has(id));
    const read = hosted.length === 0 ? [] : await this.atHost((host) => host.blobs?.(hosted));
    const fromHost = new Map(read?.map((each) => [each.blob, each]));
    const texts: BlobText[] = [];
    let bytes = 0;
    for (const blob of ids) {
      const sent = this.byBlob.get(blob);
      const answer = sent
        ? { blob, text: 'lines' in sent ? sent.lines.join('\n') : undefined }
        : fromHost.get(blob);
      if (!answer || bytes > BATCH_BYTES) break;
      texts.push(answer);
      bytes += (sent && this.listed.get(sent)?.size) ?? 0;
    }
    return texts;
  }

  async file(path: string): Promise<string[]> {
    return this.sentLines(path) ?? this.atHost((host) => host.file(path));
  }

  async blame(path: string, range: LineRange): Promise<Blame[]> {
    if (!this.sentLines(path)) return this.atHost((host) => host.blame(path, range));
    const origin = this.overlay.origins.find((each) => each.path === path);
    if (!origin) return [];
    return blameThrough(origin, range, (old) =>
      this.atHost((host) => host.blame(origin.oldPath ?? path, old)),
    );
  }

  async search(query: SearchQuery): Promise<SearchResult> {
    const { head } = this.layers;
    const sent = [...head.values()]
      .flatMap((file) => (file && query.covers(file.path) ? file : []))
      .sort(byPath);
    const covers = (path: string): boolean => query.covers(path) && !head.has(path) && !this.isIgnored(path);
    const [hosted, own] = await Promise.all([
      this.atHost((host) => host.search({ ...query, covers })),
      searchFiles(
        sent.flatMap((file) => ('lines' in file ? { path: file.path, lines: numberLines(file.lines) } : [])),
        query,
      ),
    ]);
    const matches = [...hosted.matches, ...own.matches].sort(byPath);
    const covered = (await this.tree('head', false)).filter(({ path }) => query.covers(path));
    const unread = sent.filter(
      (file) => 'unread' in file && file.unread.status === 'failed' && !this.listed.get(file)?.ignored,
    );
    return {
      matches: matches.slice(0, query.limit),
      truncated: hosted.truncated || own.truncated || matches.length > query.limit,
      unseen: [...new Set([...unsearchedAsIgnored(covered), ...(hosted.unseen ?? []), ...unsent(unread)])],
    };
  }

  /** Undefined where the file is as the host has it. */
  private sentLines(path: string): string[] | undefined {
    if (this.isIgnored(path)) throw notRead(path, EXCLUSIONS.ignored);
    if (!this.layers.head.has(path)) return undefined;
    const file = this.layers.head.get(path);
    if (!file) throw new PrecedentError('not-found', `There is no file ${JSON.stringify(path)} at head.`);
    if ('unread' in file) throw notRead(path, file.unread);
    return file.lines;
  }

  private atHost<T>(ask: (reader: ChangeReader) => T | Promise<T>): Promise<T> {
    return this.readHosted(this.overlay.repository, this.overlay.commit, ask);
  }
}

function byPath(a: { path: string }, b: { path: string }): number {
  return Number(a.path > b.path) - Number(a.path < b.path);
}

/** The sender's config may ignore more than the host's does, so the host's blob id is kept back. */
function ignored(path: string): TreeFile {
  return treeFileOf({ path, unread: EXCLUSIONS.ignored });
}

function notRead(path: string, { reason }: Exclusion): PrecedentError {
  return new PrecedentError('invalid-input', `${JSON.stringify(path)} was not read (${reason}).`);
}

function unsent([first, ...others]: readonly SentFile[]): string[] {
  if (!first) return [];
  const more = others.length > 0 ? ` and ${others.length} more` : '';
  return [`The text of ${JSON.stringify(first.path)}${more} was not sent, and was not searched.`];
}
