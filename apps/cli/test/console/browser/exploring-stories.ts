import { eventually } from '@precedent/testing';
import { rate, RULE } from './shop.js';

/** The graph, and the pages of what the team knows. */
export function exploringStories(visit) {
  test('a click on a red node says why it is red, and how it reaches the change', async () => {
    const { shop, tab, page, role, see, signInAt } = visit();
    const pull = await shop.repository.open({ 'src/rate.ts': rate(2) });
    await signInAt(`${await shop.reviewed({ kind: 'pull', url: pull.url })}/impact`);
    await role('button', 'src/ledger.ts, red').waitFor();
    const canvas = page.locator('canvas');
    // The graph is painted, so the node is found as a person finds it: by its colour.
    await eventually(async () => {
      const position = await canvas.evaluate((element) => {
        const red = getComputedStyle(element).getPropertyValue('--red-bg');
        const [r, g, b] = red.match(/\w\w/g).map((hex) => parseInt(hex, 16));
        const { data, width } = element.getContext('2d').getImageData(0, 0, element.width, element.height);
        const hits = [];
        for (let at = 0; at < data.length; at += 4)
          if (data[at] === r && data[at + 1] === g && data[at + 2] === b) hits.push(at / 4);
        const middle = hits[hits.length >> 1];
        return { x: middle % width, y: Math.floor(middle / width), area: hits.length };
      });
      expect(position.area).toBeGreaterThan(1000);
      await canvas.click({ position });
    });
    const panel = role('region', 'Selected file');
    await see('Why it is red', panel);
    await see(/revert/i, panel);
    await role('button', /imports.*rate\.ts/, panel).waitFor();
    await tab.audit('the impact');
    await role('button', 'Clear the selection', panel).click();
    await page.locator('[aria-label="src/ledger.ts, red"]:focus').waitFor();
  });

  test('a memory is found, reworded and retired; the Playbook, People and Insights open', async () => {
    const { shop, tab, page, role, see, signInAt } = visit();
    await shop.call('POST /memories', { scope: shop.scope, text: 'Dates are stored in UTC.' });
    await signInAt(`/memory?scope=${shop.scope}`);
    await page.getByRole('searchbox').fill('UTC');
    await role('link', /Dates are stored in UTC/).click();
    await role('button', 'Edit').click();
    await role('textbox', 'Reason', page.getByRole('dialog')).fill('Clocks change twice a year.');
    await role('button', 'Save', page.getByRole('dialog')).click();
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await page.reload();
    await see('Clocks change twice a year.');
    await tab.audit('a memory');
    await role('button', 'Retire').click();
    await role('button', 'Retire', page.getByRole('dialog')).click();
    await role('button', 'Restore').waitFor();

    await role('link', 'Playbook', role('navigation', 'Console')).click();
    await see(RULE);
    await tab.audit('the Playbook');
    await role('link', /^People/).click();
    await page.waitForURL(/people/);
    await tab.audit('People');
    await role('link', 'Insights').click();
    await role('heading', 'Insights').waitFor();
    await tab.audit('Insights');
  });
}
