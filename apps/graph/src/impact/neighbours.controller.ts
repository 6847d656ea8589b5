import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import {
  ListImporters,
  ListNeighbours,
  PrecedentError,
  type InputOf,
  type Neighbour,
  type OutputOf,
} from '@precedent/contracts';
import type { ImportGraph } from '../imports/import-graph.js';
import { Indexer } from '../imports/indexer.service.js';
import { askFragility } from './fragile.js';
import { unseenImporters } from './unread.js';

/** Answers for the files next to one file, for the model's tool and for the console. */
@Controller()
export class NeighboursController {
  constructor(
    private readonly bus: Bus,
    private readonly indexer: Indexer,
  ) {}

  @MessagePattern(ListImporters.name)
  async importers(
    @Payload() request: InputOf<typeof ListImporters>,
  ): Promise<OutputOf<typeof ListImporters>> {
    const graph = await this.graphWith(request);
    const all = graph.importersOf(request.path);
    const importers = [...all].slice(0, request.limit).map(([path, links]) => ({
      path,
      line: links[0]?.line,
      names: [...new Set(links.map(({ symbol }) => symbol))].filter(Boolean),
      reExports: links.some(({ role }) => role === 'passes'),
    }));
    return { importers, total: all.size, unseen: unseenImporters(graph.layout.files, request.path) };
  }

  @MessagePattern(ListNeighbours.name)
  async neighbours(
    @Payload() request: InputOf<typeof ListNeighbours>,
  ): Promise<OutputOf<typeof ListNeighbours>> {
    const { scope, change, path, limit } = request;
    const graph = await this.graphWith(request);
    const imports = [...new Set(graph.linksOf(path).map(({ to }) => to))];
    const importers = [...graph.importersOf(path).keys()];
    const notices: string[] = [];
    const paths = [...new Set([...imports, ...importers])];
    const fragile = await askFragility(this.bus, { scope, change, paths, useMemory: true }, notices);
    const listed = (some: readonly string[]): Neighbour[] =>
      some
        .toSorted()
        .sort((a, b) => Number(fragile.has(b)) - Number(fragile.has(a)))
        .slice(0, limit)
        .map((each) => ({
          path: each,
          risk: fragile.has(each) ? 'red' : 'green',
          reasons: [...(fragile.get(each) ?? [])],
        }));
    return {
      imports: listed(imports),
      importers: listed(importers),
      totals: { imports: imports.length, importers: importers.length },
      notices,
    };
  }

  private async graphWith({ scope, change, path }: InputOf<typeof ListImporters>): Promise<ImportGraph> {
    const { graph } = await this.indexer.index(scope, change);
    if (!graph.layout.files.has(path) && !graph.layout.former.has(path))
      throw new PrecedentError('not-found', `There is no file ${JSON.stringify(path)} in the repository.`);
    return graph;
  }
}
