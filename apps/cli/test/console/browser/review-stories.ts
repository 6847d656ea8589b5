import { eventually } from '@precedent/testing';
import { calling, NO_TIMEOUT, postedOn } from '../../pulls/team.js';
import { FLOAT, patch, RULE, usual } from './shop.js';

/** Starting, reading, judging and comparing reviews. */
export function reviewStories(visit) {
  test('follows a picked pull request live; a rejection is withheld the next time, until that is undone', async () => {
    const { shop, tab, page, role, see, signInAt } = visit();
    const pull = await shop.repository.open(
      { 'src/charge.ts': calling('charge') },
      { title: 'Charge the card' },
    );
    const held = Promise.withResolvers();
    shop.model.script = (call) => held.promise.then(() => usual(call));
    await signInAt('/reviews/new?from=open');
    await page.getByLabel('Repository address').fill(shop.repository.url);
    await page.keyboard.press('Enter');
    await role('radio', /Charge the card/).check();
    await tab.audit('a new review');
    await role('button', 'Start review').click();

    const stages = role('list', 'Stages');
    await see(/^Asking /, stages.locator('[data-state=active]'));
    // A proxy turns the stream away once.
    tab.expectRefusals(502);
    await page.route('**/events', (route) => route.fulfill({ status: 502 }), { times: 1 });
    await page.reload();
    await see('Reading 1 file', stages.locator('[data-state=done]'));
    await tab.audit('the stages');
    held.resolve();

    const finding = role('article', NO_TIMEOUT.title);
    await finding.waitFor();
    const lineAbove = finding.locator('xpath=../preceding-sibling::*[1]').locator('[data-kind]').last();
    expect(await lineAbove.textContent()).toBe('2+  const response = await fetch(url);');
    await lineAbove.locator('[class*=keyword]', { hasText: 'await' }).waitFor();
    await page.keyboard.press('j');
    await page.locator('article:focus').waitFor();
    await page.keyboard.press('a');
    await see('Accepted', finding);
    await page.keyboard.press('u');
    await role('button', 'Accept', finding).waitFor();
    await page.keyboard.press('r');
    await page.getByLabel('Reason').fill('The mesh sets timeouts.');
    await tab.audit('a review');
    await page.keyboard.press('Enter');
    await see('Rejected', finding);

    await role('button', 'Review again').click();
    await see('1 finding withheld');
    await see('The mesh sets timeouts.');
    expect(await finding.count()).toBe(0);
    await role('button', 'Undo').click();
    await see('Rejection lifted');
    await role('button', 'Review again').click();
    await role('button', 'Accept', finding).waitFor();

    // A colleague rejects it, which this page does not know.
    tab.expectRefusals(409);
    const [{ findings }] = (await shop.call('GET /reviews', { scope: shop.scope })).reviews;
    const theirs = { findingId: findings[0].id, verdict: 'reject', reason: 'The gateway cuts it off.' };
    const { rejection } = await shop.call('POST /findings/{findingId}/verdict', theirs);
    await role('button', 'Accept', finding).click();
    await see('has a verdict already', finding);
    await role('button', 'Undo', finding).waitFor();
    const asked = { scope: shop.scope, id: rejection.id };
    expect(await shop.call('GET /memories/{id}', asked)).toMatchObject({ status: 'active' });
    await role('button', 'Undo', finding).click();
    await role('button', 'Accept', finding).waitFor();

    await role('link', 'Receipt').click();
    await see('1 of 1');
    await tab.audit('the receipt');
    await role('link', 'Reviews').click();
    await eventually(async () => expect(await role('link', /Charge the card/).count()).toBe(3));
    await tab.audit('the list');
    await page.getByLabel('With findings').check();
    await eventually(async () => expect(await role('link', /Charge the card/).count()).toBe(2));
    expect((await postedOn(pull)).all).toEqual([]);
  });

  test('shows side by side what memory added and silenced, opens the precedent, and posts nothing', async () => {
    const { shop, tab, page, role, see, signInAt } = visit();
    const price =
      'export function price(text) {\n  return parseFloat(text) * 100; // money amounts in cents\n}\n';
    const pull = await shop.repository.open({ 'src/refund.ts': calling('refund'), 'src/price.ts': price });
    await signInAt('/reviews/new?from=link');
    await page.getByLabel('Pull request link').fill(pull.url);
    await role('button', 'Start review').click();
    await role('button', 'Reject', role('article', NO_TIMEOUT.title)).click();
    await page.getByLabel('Reason').fill('The proxy gives up for us.');
    await page.keyboard.press('Enter');
    await see('Rejected', role('article', NO_TIMEOUT.title));
    await role('button', 'Side by side').click();

    await role('heading', 'Memory added 1 finding and silenced 1.').waitFor();
    const half = (group, side) => role('group', side, role('region', group));
    await see('Not raised', half('Added by memory', 'Without memory'));
    await see(FLOAT.title, half('Added by memory', 'With memory'));
    await see(NO_TIMEOUT.impact, half('Silenced by memory', 'Without memory'));
    await see('The proxy gives up for us.', half('Silenced by memory', 'With memory'));
    await tab.audit('side by side');
    await half('Added by memory', 'With memory').getByRole('button').click();
    await see(RULE, page.getByRole('dialog'));
    await tab.audit('a precedent');
    await page.keyboard.press('Escape');
    expect((await postedOn(pull)).all).toEqual([]);
  });

  test('only a whole review by a model looks clean, and a long diff is drawn as it is reached', async () => {
    const { shop, tab, page, role, see, signInAt } = visit();
    const lines = (name) =>
      Array.from({ length: 400 }, (_, at) => `export const ${name}${at} = ${at};`).join('\n');
    const from = patch('standing', { 'src/one.ts': 'export const one = 1;' });
    await shop.reviewed(from);
    const long = await shop.reviewed(patch('standing', { 'src/a.ts': lines('a'), 'src/z.ts': lines('z') }), {
      useModel: false,
    });
    shop.model.script = () => ({ status: 400 });
    const failed = await shop.reviewed(from, { useCache: false });

    await signInAt('/reviews?scope=standing');
    await role('list', 'Reviews').waitFor();
    const marks = await role('list', 'Reviews')
      .getByRole('img')
      .evaluateAll((all) => all.map((one) => one.ariaLabel));
    expect(marks).toEqual(['Failed', 'No model', 'Clean']);
    await page.goto(failed);
    await see('This review failed.');
    await see('Not reviewed');
    await tab.audit('a failed review');

    await page.goto(long);
    await see('No model read the code.');
    const rows = page.locator('[data-kind=added]');
    await see('export const a0 ', rows);
    expect(await rows.count()).toBeLessThan(400);
    await role('button', /^z\.ts/).click();
    await see('export const z0 ', rows);
  });
}
