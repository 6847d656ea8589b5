export { isName, MarkedText, reads, type Method, type Rule } from './allowlist.js';
export { basic, fixedCredentials, type Credentials } from './credentials.js';
export { HostClient, type HostApi } from './host-client.js';
export { maybe, Text, Time } from './optional-fields.js';
export { assertOwn } from './own-comment.js';
export { allPages, linkedPage } from './paging.js';
export { quotaIn } from './quota-report.js';
export { isRefusal, onStatus } from './refusal.js';
