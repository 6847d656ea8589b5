export * from './reviewers.js';
export { inTurn, tokensOf, type ModelCall, type Reply, type Script } from './script.js';
export * from './scripted-model.js';
