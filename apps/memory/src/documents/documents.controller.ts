import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { RetainDocuments, type InputOf, type OutputOf } from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import { DocumentsService } from './documents.service.js';

@Controller()
export class DocumentsController {
  constructor(private readonly documents: DocumentsService) {}

  @MessagePattern(RetainDocuments.name)
  async retain(@Payload() input: InputOf<typeof RetainDocuments>): Promise<OutputOf<typeof RetainDocuments>> {
    return this.documents.retain(await redactFields(RetainDocuments.input, input));
  }
}
