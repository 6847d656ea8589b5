import { availableParallelism } from 'node:os';

// One pool for every project's tests, since a few projects hold most of them.
export default {
  projects: ['<rootDir>/{apps,libs}/*/jest.config.js', '<rootDir>/deploy/jest.config.js'],
  // One more than there are cores, as many tests wait on servers.
  maxWorkers: Math.min(availableParallelism() + 1, 8),
  // Jest never frees ES modules, and starting git gets slower with every megabyte that its parent holds.
  workerIdleMemoryLimit: '500MB',
  testTimeout: 120_000,
};
