import preset from '../jest.preset.js';

// The preset's own path is for projects two folders deep.
export default { ...preset, setupFilesAfterEnv: ['<rootDir>/../libs/testing/src/jest-setup.ts'] };
