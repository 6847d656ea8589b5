import { Controller } from '@nestjs/common';
import { MessagePattern, Payload } from '@nestjs/microservices';
import { Bus } from '@precedent/bus';
import {
  GetRules,
  hasCode,
  LocateHostedRepository,
  NO_RULE_FILES,
  PATIENTLY,
  PinRepository,
  ReadChangeConfig,
  ReadRuleFiles,
  type InputOf,
  type OutputOf,
  type Scope,
} from '@precedent/contracts';
import { assembleRulebook } from './assemble.js';

type Checkout = NonNullable<InputOf<typeof GetRules>['checkout']>;

const NO_REPOSITORY = 'The scope is no repository on a configured host, so no rule file was read.';

@Controller()
export class RulebookController {
  constructor(private readonly bus: Bus) {}

  @MessagePattern(GetRules.name)
  async rules(
    @Payload() { scope, paths, checkout }: InputOf<typeof GetRules>,
  ): Promise<OutputOf<typeof GetRules>> {
    const { files, ignore } = checkout ?? (await this.defaultBranchOf(scope, paths));
    return assembleRulebook(this.bus, files, { scope, paths, ignore, queries: [] });
  }

  private async defaultBranchOf(scope: Scope, paths: string[]): Promise<Checkout> {
    const { bus } = this;
    const hosted = await bus.request(LocateHostedRepository, { address: scope }).catch((error: unknown) => {
      if (!hasCode(error, 'invalid-input', 'not-found')) throw error;
    });
    // The caller's role is in the scope as it is spelt, and another spelling may lead to the same repository.
    if (hosted?.scope !== scope) return { files: { ...NO_RULE_FILES, notices: [NO_REPOSITORY] }, ignore: [] };
    const change = await bus.request(PinRepository, { from: hosted.repository }, PATIENTLY);
    const [files, { ignore }] = await Promise.all([
      bus.request(ReadRuleFiles, { scope, change, paths }, PATIENTLY),
      bus.request(ReadChangeConfig, { change }),
    ]);
    return { files, ignore };
  }
}
