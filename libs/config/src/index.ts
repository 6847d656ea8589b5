export { ScopePattern, type AccessRule } from './access-rules.js';
export type { CacheSettings } from './cache-settings.js';
export {
  isLoopback,
  type ConsoleSettings,
  type OidcSettings,
  type RemoteSettings,
} from './console-settings.js';
export type { HostSettings } from './host-settings.js';
export { parseInstructions } from './instructions.js';
export type { ModelSettings } from './model-settings.js';
export * from './path-patterns.js';
export { quotedFile, quotesIgnored, type Quoting } from './quoted-file.js';
export type { Price } from './prices.js';
export * from './repo-config.js';
export * from './settings.js';
export type { SlackSettings } from './slack-settings.js';
export { Port, RetentionDays, type ServerSettings } from './server-settings.js';
