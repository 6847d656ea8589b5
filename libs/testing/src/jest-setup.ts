import { afterAll } from '@jest/globals';
import { removeTempDirs } from './temp-dir.js';

afterAll(removeTempDirs);
