import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { AxeResults } from 'axe-core';
import type { Browser, Page } from 'playwright-core';

const WAIT_MS = 45_000;

/** A page with cookies of its own. It notes all that a console must never do. */
export class Tab {
  private readonly faults: string[] = [];
  private readonly refusals = new Set<number>();

  private constructor(readonly page: Page) {}

  static async open(browser: Browser, origin: string): Promise<Tab> {
    const context = await browser.newContext({
      baseURL: origin,
      viewport: { width: 1280, height: 800 },
      reducedMotion: 'reduce',
    });
    context.setDefaultTimeout(WAIT_MS);
    const tab = new Tab(await context.newPage());
    await context.route(
      (url) => url.origin !== origin,
      (route) => {
        tab.faults.push(`A request to another host: ${route.request().url()}`);
        return route.abort();
      },
    );
    await context.addInitScript(
      `addEventListener('securitypolicyviolation', (event) => console.error('Content policy:', event.violatedDirective, event.blockedURI))`,
    );
    tab.page.on('pageerror', (error) => tab.faults.push(`Uncaught: ${error.message}`));
    tab.page.on('dialog', (dialog) => {
      tab.faults.push(`A script opened a dialog: ${dialog.message()}`);
      void dialog.dismiss();
    });
    tab.page.on('console', (message) => {
      const status = /^Failed to load resource: .* status of (\d+)/.exec(message.text())?.[1];
      if (message.type() !== 'error' || tab.refusals.has(Number(status))) return;
      tab.faults.push(`${message.text()} (${message.location().url})`);
    });
    return tab;
  }

  /** Chromium logs every refused request as an error. These are the ones that the test brings about. */
  expectRefusals(...statuses: number[]): void {
    for (const status of statuses) this.refusals.add(status);
  }

  /** Runs axe on the page as it stands, in light and in dark. */
  async audit(screen: string): Promise<void> {
    const { page } = this;
    await page.locator('[aria-busy]').first().waitFor({ state: 'detached' });
    if (!(await page.evaluate("'axe' in window"))) {
      await page.evaluate(
        readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'),
      );
    }
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
      // The themes differ in nothing but colour.
      const options =
        colorScheme === 'dark'
          ? { runOnly: ['cat.color'], rules: { 'color-contrast-enhanced': { enabled: false } } }
          : {};
      const violations = await page.evaluate<AxeResults['violations']>(
        `axe.run(${JSON.stringify({ ...options, resultTypes: ['violations'] })}).then((results) => results.violations)`,
      );
      for (const { id, nodes } of violations) {
        this.faults.push(
          `axe on ${screen}, ${colorScheme}: ${id} at ${nodes[0]?.html ?? ''} ${nodes[0]?.failureSummary ?? ''}`,
        );
      }
    }
  }

  /** Answers with everything that went wrong in it. */
  async close(): Promise<string[]> {
    const faults = [...this.faults];
    await this.page.context().close();
    return faults;
  }
}
