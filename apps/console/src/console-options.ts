import { fileURLToPath } from 'node:url';

const BUILT_SITE = fileURLToPath(new URL('../../web/dist/site', import.meta.url));

/** Options from the command that starts the console. A class, so that Nest can inject it. */
export class ConsoleOptions {
  constructor(
    /** Whether this is the sample team of `precedent demo`. */
    readonly isSample = false,
    /** The folder of the web app's built files. */
    readonly siteDir = BUILT_SITE,
  ) {}
}
