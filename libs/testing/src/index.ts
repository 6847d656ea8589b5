export { tempDir } from './temp-dir.js';
export * from './test-repo.js';
