// Every command loads this file, so nothing here may import a host's client or the http folder.
export * from './addresses.js';
export { commitPages, filePages } from './commit-pages.js';
export type { ConfiguredHost, HostDefinition, Site } from './definition.js';
export type * from './host.js';
export * from './registry.js';
export * from './remote-scope.js';
export * from './teachers.js';
export * from './throttling.js';
export { isSigned, signatureIn } from './webhooks/signature.js';
export type { Webhook } from './webhooks/webhook.js';
