import { afterAll } from '@jest/globals';
import { removeTempDirs } from './temp-dir.js';

process.env.PRECEDENT_LOG_LEVEL ??= 'silent';

afterAll(removeTempDirs);
