import type { Browser } from 'playwright-core';
import { recordSkip } from '../servers/find-server.js';
import { locate } from '../servers/program-server.js';

const SETTING = 'PRECEDENT_TEST_CHROMIUM';
const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** A `describe` that has one headless Chromium, or is skipped and named. Await it at the top of the file. */
export async function describeWithBrowser(
  name: string,
  suite: (browser: () => Browser) => void,
): Promise<void> {
  const { afterAll, beforeAll, describe } = await import('@jest/globals');
  const { [SETTING]: chosen, PATH } = process.env;
  const executablePath = (chosen ? [chosen] : NAMES)
    .map((command) => locate({ command, args: () => [] }, PATH)?.command)
    .find(Boolean);
  let browser: Browser | undefined;
  const defineTests = (): void => {
    suite(() => {
      if (!browser) throw new Error(`The browser of "${name}" has not started.`);
      return browser;
    });
  };

  if (!executablePath) {
    const missing = `no Chromium (install chromium, or set ${SETTING} to its path)`;
    recordSkip(name, missing, process.env);
    describe.skip(`${name} (skipped: ${missing})`, defineTests);
    return;
  }
  describe(name, () => {
    beforeAll(async () => {
      // Loaded here, so that no other suite pays for it.
      const { chromium } = await import('playwright-core');
      browser = await chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
    });
    defineTests();
    afterAll(() => browser?.close());
  });
}
