import { Module } from '@nestjs/common';
import type { ServiceDefinition } from '@precedent/service';
import { ConsoleModule } from './console.module.js';
import { Installation } from './installation/installation.js';

export { LINK_MINUTES, SignInLinks } from './access/links.store.js';
export { Tokens } from './access/tokens.store.js';

export function webConsole({ isSample, siteDir }: Partial<Installation> = {}): ServiceDefinition {
  @Module({ imports: [ConsoleModule.of(new Installation(isSample, siteDir))] })
  class ConsoleRoot {}
  return { name: 'console', module: ConsoleRoot, routes: ['/'] };
}
