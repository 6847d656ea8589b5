import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import {
  ConfigureScope,
  ListAuthorPatterns,
  type AuthorPattern,
  type InputOf,
  type ScopeSettings,
} from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import { ScopeSettingsStore } from '../scopes/scope-settings.store.js';
import { AuthorPatternsService } from './author-patterns.service.js';

@Controller()
export class PeopleController {
  constructor(
    private readonly settings: ScopeSettingsStore,
    private readonly patterns: AuthorPatternsService,
  ) {}

  @MessagePattern(ConfigureScope.name)
  async configure(@Payload() input: InputOf<typeof ConfigureScope>): Promise<ScopeSettings> {
    return this.settings.configure(await redactFields(ConfigureScope.input, input));
  }

  @MessagePattern(ListAuthorPatterns.name)
  list(@Payload() { scope }: InputOf<typeof ListAuthorPatterns>): Promise<AuthorPattern[]> {
    return this.patterns.forOperators(scope);
  }
}
