import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  AddMemory,
  ForgetMemory,
  GetMemory,
  ImportMemories,
  ListMemories,
  type InputOf,
  type OutputOf,
} from '@precedent/contracts';
import { CurationService } from './curation.service.js';

@Controller()
export class CurationController {
  constructor(private readonly curation: CurationService) {}

  @MessagePattern(AddMemory.name)
  add(@Payload() input: InputOf<typeof AddMemory>): Promise<OutputOf<typeof AddMemory>> {
    return this.curation.add(input);
  }

  @MessagePattern(ImportMemories.name)
  import(@Payload() input: InputOf<typeof ImportMemories>): Promise<OutputOf<typeof ImportMemories>> {
    return this.curation.import(input);
  }

  @MessagePattern(ListMemories.name)
  list(@Payload() input: InputOf<typeof ListMemories>): Promise<OutputOf<typeof ListMemories>> {
    return this.curation.list(input);
  }

  @MessagePattern(GetMemory.name)
  get(@Payload() { scope, id }: InputOf<typeof GetMemory>): Promise<OutputOf<typeof GetMemory>> {
    return this.curation.get(scope, id);
  }

  @MessagePattern(ForgetMemory.name)
  forget(@Payload() { scope, id }: InputOf<typeof ForgetMemory>): Promise<OutputOf<typeof ForgetMemory>> {
    return this.curation.forget(scope, id);
  }
}
