import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { ReadDocuments, type InputOf, type OutputOf } from '@precedent/contracts';
import { Hosts } from '../hosts/hosts.service.js';
import { LocalChanges } from '../local/local-changes.service.js';
import { Mirrors } from '../mirrors/mirrors.service.js';
import { readDocuments } from './read-documents.js';

@Controller()
export class DocumentsController {
  constructor(
    private readonly local: LocalChanges,
    private readonly hosts: Hosts,
    private readonly mirrors: Mirrors,
  ) {}

  @MessagePattern(ReadDocuments.name)
  async read(@Payload() { from }: InputOf<typeof ReadDocuments>): Promise<OutputOf<typeof ReadDocuments>> {
    if ('dir' in from) {
      const { store, commit } = await this.local.commitAt(from.dir, from.ref);
      return readDocuments(store, commit);
    }
    const host = await this.hosts.of(from);
    const { visibility } = await host.repository(from);
    const { store, commit } = await this.mirrors.defaultBranch(host, from);
    return {
      ...(await readDocuments(store, commit)),
      hosted: { scope: this.hosts.scopeOf(from), visibility },
    };
  }
}
