import { Module } from '@nestjs/common';
import type { ServiceDefinition } from '@precedent/service';
import { ADDRESSES, SIGN_IN_LINKS } from './access/links.store.js';
import { SESSIONS } from './access/sessions.store.js';
import { TOKENS } from './access/tokens.store.js';
import { ConsoleOptions } from './console-options.js';
import { ConsoleModule } from './console.module.js';
import { RUNS } from './runs/runs.store.js';

export { LINK_MINUTES, SignInLinks } from './access/links.store.js';
export { Tokens } from './access/tokens.store.js';

export function webConsole({ isSample, siteDir }: Partial<ConsoleOptions> = {}): ServiceDefinition {
  @Module({ imports: [ConsoleModule.of(new ConsoleOptions(isSample, siteDir))] })
  class ConsoleRoot {}
  return {
    name: 'console',
    module: ConsoleRoot,
    routes: ['/'],
    recordKinds: [RUNS, SESSIONS, SIGN_IN_LINKS, ADDRESSES, TOKENS],
  };
}
