import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import { exclusionByPath } from '@precedent/change';
import { DEFAULT_REPO_CONFIG } from '@precedent/config';
import {
  AssessImpact,
  DescribeChange,
  PATIENTLY,
  type CallSite,
  type ChangeRef,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { readBlobs } from '../blobs.js';
import { Indexer, type Indexed } from '../imports/indexer.service.js';
import { callersOf, callSitesIn } from './call-sites.js';
import { askFragility, type Fragile } from './fragile.js';
import { atRisk, picture } from './picture.js';
import { trace, type Trace } from './trace.js';

/** Of the files at risk, the nearest. */
const MAX_ASSESSED = 2000;

@Controller()
export class ImpactController {
  constructor(
    private readonly bus: Bus,
    private readonly indexer: Indexer,
  ) {}

  @MessagePattern(AssessImpact.name)
  async assess(@Payload() request: InputOf<typeof AssessImpact>): Promise<OutputOf<typeof AssessImpact>> {
    const { scope, change } = request;
    const [indexed, { files }] = await Promise.all([
      this.indexer.index(scope, change),
      request.files ? { files: request.files } : this.bus.request(DescribeChange, { change }, PATIENTLY),
    ]);
    const traced = trace(indexed.graph, files);
    const notices = unreadNotice(indexed);
    const [fragile, callSites] = await Promise.all([
      this.fragileAmong(traced, request, notices),
      request.withCallSites ? this.callSites(traced, change, indexed) : [],
    ]);
    return { impact: picture(traced, fragile), callSites, parsed: indexed.parsed, notices };
  }

  /** History knows a file by the path that it had at the base. */
  private async fragileAmong(
    traced: Trace,
    { scope, change, useMemory }: InputOf<typeof AssessImpact>,
    notices: string[],
  ): Promise<Fragile> {
    const oldPaths = new Map(traced.renames.entries().map(([oldPath, path]) => [path, oldPath]));
    const paths = atRisk(traced)
      .slice(0, MAX_ASSESSED)
      .map((path) => oldPaths.get(path) ?? path);
    const fragile = await askFragility(this.bus, { scope, change, paths, useMemory }, notices);
    return new Map(fragile.entries().map(([path, reasons]) => [traced.renames.get(path) ?? path, reasons]));
  }

  private async callSites(traced: Trace, change: ChangeRef, { tree }: Indexed): Promise<CallSite[]> {
    const callers = callersOf(traced);
    const wanted = new Set(callers.map(({ path }) => path));
    const blobs = new Map(
      tree.flatMap(({ path, blob }) => (wanted.has(path) ? [[path, blob] as const] : [])),
    );
    const read = await Array.fromAsync(readBlobs(this.bus, change, [...new Set(blobs.values())]));
    return callers.flatMap((caller) =>
      callSitesIn(read.find(({ blob }) => blob === blobs.get(caller.path))?.text ?? '', caller),
    );
  }
}

function unreadNotice({ graph }: Indexed): string[] {
  // Nobody needs telling, review after review, that a bundle is minified.
  const unread = [...graph.layout.files].flatMap(([path, facts]) =>
    facts?.is === 'unread' && !exclusionByPath(path, DEFAULT_REPO_CONFIG) ? path : [],
  );
  const [first] = unread;
  if (first === undefined) return [];
  const named = unread.length === 1 ? first : `${first} and ${unread.length - 1} more`;
  return [`The impact leaves out the imports of ${named}: too large, minified or unreadable.`];
}
