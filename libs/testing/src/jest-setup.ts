import { afterAll } from '@jest/globals';
import { killLeftoverProcesses } from './test-process.js';
import { removeTempDirs } from './temp-dir.js';

process.env.PRECEDENT_LOG_LEVEL ??= 'silent';

afterAll(async () => {
  await killLeftoverProcesses();
  removeTempDirs();
});
