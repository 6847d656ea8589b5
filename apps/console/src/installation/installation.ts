import { fileURLToPath } from 'node:url';

const BUILT_SITE = fileURLToPath(new URL('../../../web/dist/site', import.meta.url));

/** What whoever starts the console tells it. A class, so that Nest can inject it. */
export class Installation {
  constructor(
    /** Whether this is the sample team of `precedent demo`. */
    readonly isSample = false,
    /** The folder of the web app's built files. */
    readonly siteDir = BUILT_SITE,
  ) {}
}
