import { Injectable } from '@nestjs/common';
import { Bus } from '@precedent/bus';
import { ConfigureScope, type Scope } from '@precedent/contracts';
import type { RepositoryFacts } from '../hosts/host.js';

/** Who may hear a shared memory depends on this, so memory is told before each review. */
@Injectable()
export class Visibility {
  constructor(private readonly bus: Bus) {}

  async tell(scope: Scope, { visibility }: RepositoryFacts): Promise<void> {
    await this.bus.request(ConfigureScope, { scope, visibility });
  }
}
