import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { ListImportedNames, type InputOf, type OutputOf } from '@precedent/contracts';
import { importedNames } from '../imports/imported-names.js';
import { Indexer } from '../imports/indexer.service.js';

/** Says where the names that a file imports are defined, so that a review can show their code. */
@Controller()
export class DefinitionsController {
  constructor(private readonly indexer: Indexer) {}

  @MessagePattern(ListImportedNames.name)
  async list(
    @Payload() { scope, change, path }: InputOf<typeof ListImportedNames>,
  ): Promise<OutputOf<typeof ListImportedNames>> {
    const { graph } = await this.indexer.index(scope, change);
    return { names: importedNames(graph, path) };
  }
}
