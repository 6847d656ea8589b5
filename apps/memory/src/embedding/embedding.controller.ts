import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { EmbedTexts, type InputOf, type OutputOf } from '@precedent/contracts';
import { Embedder } from './embedder.service.js';

@Controller()
export class EmbeddingController {
  constructor(private readonly embedder: Embedder) {}

  @MessagePattern(EmbedTexts.name)
  async embed(@Payload() { texts }: InputOf<typeof EmbedTexts>): Promise<OutputOf<typeof EmbedTexts>> {
    const embeddings = await this.embedder.embed(texts);
    return { vectors: embeddings?.map(({ vector }) => [...vector]) };
  }
}
