export * from './checks.js';
export * from './curation.js';
export * from './learning.js';
export * from './people.js';
export * from './recall.js';
export * from './reflection.js';
export * from './screening.js';
export * from './verdicts.js';
