import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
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
import { callSitesIn } from './call-sites.js';
import { askFragility, withReasons, type Fragile } from './fragile.js';
import { ImpactCache, type CachedImpact } from './impact-cache.service.js';
import { renamesIn } from './trace.js';

@Controller()
export class ImpactController {
  constructor(
    private readonly bus: Bus,
    private readonly impacts: ImpactCache,
  ) {}

  @MessagePattern(AssessImpact.name)
  async assess(@Payload() request: InputOf<typeof AssessImpact>): Promise<OutputOf<typeof AssessImpact>> {
    const { scope, change, useMemory, committed } = request;
    const files = request.files ?? (await this.bus.request(DescribeChange, { change }, PATIENTLY)).files;
    const renames = renamesIn(files);
    const oldPaths = new Map(renames.entries().map(([oldPath, path]) => [path, oldPath]));
    const trouble: string[] = [];
    // History knows a file by the path that it had at the base.
    const fragileAmong = async (atHead: readonly string[]): Promise<Fragile> => {
      const paths = atHead.map((path) => oldPaths.get(path) ?? path);
      const found = await askFragility(this.bus, { scope, change, paths, useMemory, committed }, trouble);
      return new Map(found.entries().map(([path, reasons]) => [renames.get(path) ?? path, reasons]));
    };

    const { impact, fragile, callers, notices, parsed } = await this.impacts.of(request, files, fragileAmong);
    return {
      impact: withReasons(impact, fragile),
      callSites: await this.callSites(change, callers),
      parsed,
      notices: [...notices, ...trouble],
    };
  }

  private async callSites(change: ChangeRef, callers: CachedImpact['callers']): Promise<CallSite[]> {
    const blobs = [...new Set(callers.map(({ blob }) => blob))];
    const read = await Array.fromAsync(readBlobs(this.bus, change, blobs));
    return callers.flatMap((caller) =>
      callSitesIn(read.find(({ blob }) => blob === caller.blob)?.text ?? '', caller),
    );
  }
}
