// Copies what the image needs from the built checkout in the working directory to the folder given.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { isNeeded } from './needed.js';

for (const folder of ['node_modules', 'apps', 'libs']) {
  cpSync(folder, join(process.argv[2], folder), {
    recursive: true,
    verbatimSymlinks: true,
    filter: (path) => isNeeded(path, process.arch),
  });
}
