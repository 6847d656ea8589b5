export { holdsRedaction } from './marker.js';
export { redact, redactTogether, type SecretExtent } from './redact.js';
export { redactFields } from './redact-fields.js';
