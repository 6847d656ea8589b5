import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import {
  PrecedentError,
  ReadChangedFiles,
  type ChangedFile,
  type ChangeRef,
  type ConsultHistory,
  type Detection,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { CommitMemories } from './commit-memories.service.js';
import { Commits } from './commits.js';
import { detectionOf } from './detection.js';
import { editsOf } from './fingerprints/edits.js';
import { findUnfixed } from './fingerprints/fixed.js';
import { findReverted } from './fingerprints/reverted.js';
import { MinedHistoryStore, type Episode } from './mined-history.store.js';
import { isHandWritten } from './paths.js';
import { missingPartners } from './trends/partners.js';
import { TrendReader } from './trends/trend-reader.service.js';

const FILES_PER_REQUEST = 100;
const MAX_DETECTIONS = 10;

const INVITATION =
  'This repository has reverts or fixes that reviews could cite. Run `precedent learn`, or comment `@precedent learn` on a pull request, to add its history.';

/** Finds where a change repeats a reverted edit, undoes a fix, or leaves out a file that usually changes with it. */
@Injectable()
export class HistoryChecker {
  constructor(
    private readonly bus: Bus,
    private readonly store: MinedHistoryStore,
    private readonly memories: CommitMemories,
    private readonly trends: TrendReader,
  ) {}

  async consult({
    scope,
    change,
    paths,
    touched,
  }: InputOf<typeof ConsultHistory>): Promise<OutputOf<typeof ConsultHistory>> {
    const source = new Commits(this.bus, scope, change);
    const [history, trends] = await Promise.all([this.store.get(scope), this.trends.read(source)]);
    const invites = !history && trends.hasLessons && (await this.store.invite(scope));
    return {
      detections: history?.episodes.length
        ? await this.detect(source, history.episodes, paths.filter(isHandWritten))
        : [],
      hints: missingPartners(trends.partners, paths, touched),
      notices: invites ? [INVITATION] : [],
    };
  }

  private async detect(source: Commits, episodes: readonly Episode[], paths: string[]): Promise<Detection[]> {
    const edits = editsOf(await this.read(source.change, paths));
    const seen = episodes.toReversed().flatMap((episode) => {
      const match = (episode.kind === 'revert' ? findReverted : findUnfixed)(episode.prints, edits);
      return match ? { episode, match } : [];
    });
    const past = await source.inThePast(
      seen.flatMap(({ episode: { commit, endedBy } }) => (endedBy ? [commit, endedBy] : [commit])),
    );

    const detections: Detection[] = [];
    for (const { episode, match } of seen) {
      const stands = past.has(episode.commit) && !past.has(episode.endedBy ?? '');
      const isRaised = detections.some(
        ({ path, side, line }) => path === match.path && side === match.side && line === match.line,
      );
      if (!stands || isRaised || detections.length === MAX_DETECTIONS) continue;
      const memory = await this.memories.citable(source, episode);
      if (memory) detections.push(detectionOf(episode, match, memory));
    }
    return detections;
  }

  private async read(change: ChangeRef, paths: readonly string[]): Promise<ChangedFile[]> {
    const files: ChangedFile[] = [];
    while (files.length < paths.length) {
      const wanted = paths.slice(files.length, files.length + FILES_PER_REQUEST);
      const reply = await this.bus.request(ReadChangedFiles, { change, paths: wanted, blame: false });
      if (reply.files.length === 0) throw new PrecedentError('internal', 'The gateway returned no files.');
      files.push(...reply.files);
    }
    return files;
  }
}
