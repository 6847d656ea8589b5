import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { ExportMemories, GetMemory, ListMemories, type InputOf, type OutputOf } from '@precedent/contracts';
import { ReadingService } from './reading.service.js';

@Controller()
export class ReadingController {
  constructor(private readonly reading: ReadingService) {}

  @MessagePattern(ListMemories.name)
  list(@Payload() input: InputOf<typeof ListMemories>): Promise<OutputOf<typeof ListMemories>> {
    return this.reading.list(input);
  }

  @MessagePattern(GetMemory.name)
  get(@Payload() input: InputOf<typeof GetMemory>): Promise<OutputOf<typeof GetMemory>> {
    return this.reading.get(input);
  }

  @MessagePattern(ExportMemories.name)
  export(@Payload() input: InputOf<typeof ExportMemories>): Promise<OutputOf<typeof ExportMemories>> {
    return this.reading.export(input);
  }
}
