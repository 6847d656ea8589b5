import { Module } from '@nestjs/common';
import type { ServiceDefinition } from '@precedent/service';
import { ConsoleOptions } from './console-options.js';
import { ConsoleModule } from './console.module.js';

export { LINK_MINUTES, SignInLinks } from './access/links.store.js';
export { Tokens } from './access/tokens.store.js';

export function webConsole({ isSample, siteDir }: Partial<ConsoleOptions> = {}): ServiceDefinition {
  @Module({ imports: [ConsoleModule.of(new ConsoleOptions(isSample, siteDir))] })
  class ConsoleRoot {}
  return { name: 'console', module: ConsoleRoot, routes: ['/'] };
}
