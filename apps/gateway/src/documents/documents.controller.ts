import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { ReadDocuments, type InputOf, type OutputOf } from '@precedent/contracts';
import { Tips } from '../history/tips.service.js';
import { Hosts } from '../hosts/hosts.service.js';
import { readDocuments } from './read-documents.js';

@Controller()
export class DocumentsController {
  constructor(
    private readonly tips: Tips,
    private readonly hosts: Hosts,
  ) {}

  @MessagePattern(ReadDocuments.name)
  async read(@Payload() { from }: InputOf<typeof ReadDocuments>): Promise<OutputOf<typeof ReadDocuments>> {
    const hosted =
      'dir' in from
        ? undefined
        : { scope: this.hosts.scopeOf(from), ...(await (await this.hosts.of(from)).repository(from)) };
    const { store, change } = await this.tips.open(from);
    return { ...(await readDocuments(store, change.head)), hosted };
  }
}
