import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { DropSlackItem, ReadSlackItem, type InputOf, type OutputOf } from '@precedent/contracts';
import { Inbox } from './inbox.service.js';

@Controller()
export class InboxController {
  constructor(private readonly inbox: Inbox) {}

  @MessagePattern(ReadSlackItem.name)
  async read(@Payload() { key }: InputOf<typeof ReadSlackItem>): Promise<OutputOf<typeof ReadSlackItem>> {
    return { item: await this.inbox.read(key) };
  }

  @MessagePattern(DropSlackItem.name)
  async drop(@Payload() { key }: InputOf<typeof DropSlackItem>): Promise<OutputOf<typeof DropSlackItem>> {
    await this.inbox.drop(key);
    return {};
  }
}
