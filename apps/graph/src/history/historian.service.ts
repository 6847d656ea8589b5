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
import { Commits } from './commits.js';
import { detectionOf } from './detection.js';
import { editsOf } from './fingerprints/edits.js';
import { findUnfixed } from './fingerprints/fixed.js';
import { findReverted } from './fingerprints/reverted.js';
import { Ledgers, type Episode } from './ledger.store.js';
import { Memories } from './memories.service.js';
import { isWritten } from './paths.js';
import { missingPartners } from './trends/partners.js';
import { TrendReader } from './trends/trend-reader.service.js';

const FILES_PER_REQUEST = 100;
const MAX_DETECTIONS = 10;

const INVITATION =
  'This repository has reverts or fixes that reviews could cite. Run `precedent learn`, or comment `@precedent learn` on a pull request, to add its history.';

/** Holds a change up against what git has seen. */
@Injectable()
export class Historian {
  constructor(
    private readonly bus: Bus,
    private readonly ledgers: Ledgers,
    private readonly memories: Memories,
    private readonly trends: TrendReader,
  ) {}

  async consult({
    scope,
    change,
    paths,
    touched,
  }: InputOf<typeof ConsultHistory>): Promise<OutputOf<typeof ConsultHistory>> {
    const source = new Commits(this.bus, scope, change);
    const [ledger, trends] = await Promise.all([this.ledgers.get(scope), this.trends.read(source)]);
    const invites = !ledger && trends.hasLessons && (await this.ledgers.invite(scope));
    return {
      detections: ledger?.episodes.length
        ? await this.detect(source, ledger.episodes, paths.filter(isWritten))
        : [],
      hints: missingPartners(trends.partners, paths, touched),
      notices: invites ? [INVITATION] : [],
    };
  }

  private async detect(source: Commits, episodes: readonly Episode[], paths: string[]): Promise<Detection[]> {
    const edits = editsOf(await this.read(source.change, paths));
    const seen = episodes.toReversed().flatMap((episode) => {
      const sighting = (episode.kind === 'revert' ? findReverted : findUnfixed)(episode.prints, edits);
      return sighting ? { episode, sighting } : [];
    });
    const past = await source.inThePast(
      seen.flatMap(({ episode: { commit, endedBy } }) => (endedBy ? [commit, endedBy] : [commit])),
    );

    const detections: Detection[] = [];
    for (const { episode, sighting } of seen) {
      const stands = past.has(episode.commit) && !past.has(episode.endedBy ?? '');
      const isRaised = detections.some(
        ({ path, side, line }) => path === sighting.path && side === sighting.side && line === sighting.line,
      );
      if (!stands || isRaised || detections.length === MAX_DETECTIONS) continue;
      const memory = await this.memories.citable(source, episode);
      if (memory) detections.push(detectionOf(episode, sighting, memory));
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
