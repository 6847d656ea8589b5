// What `npm test` has built, in a real browser. One server and one browser serve every test, and each test
// fails on a console error, a content-policy violation, a request to another host or a finding of axe.
import {
  changedLinesIn,
  describeWithBrowser,
  draft,
  eventually,
  finds,
  reviewer,
  Tab,
} from '@precedent/testing';
import { calling, isFinding, NO_TIMEOUT, postedOn } from '../../pulls/team.js';
import { adding, ADMIN_TOKEN, FLOAT, openShop, rate, RULE, usual } from './shop.js';

await describeWithBrowser('the console', (browser) => {
  let shop, tab, page;
  beforeAll(async () => {
    shop = await openShop();
  });
  afterAll(() => shop?.close());
  beforeEach(async () => {
    shop.model.script = usual;
    tab = await Tab.open(browser(), shop.url);
    ({ page } = tab);
  });
  afterEach(async () => expect(await tab.close()).toEqual([]));

  const role = (kind, name, within = page) =>
    within.getByRole(kind, { name, exact: typeof name === 'string' });
  const see = (text, within = page) => within.getByText(text).first().waitFor();
  const patch = (scope, files) => ({ kind: 'patch', scope, text: adding(files) });

  async function signInAt(path, token = ADMIN_TOKEN) {
    await page.goto(`/sign-in?next=${encodeURIComponent(path)}`);
    await page.getByLabel('Token').fill(token);
    await page.keyboard.press('Enter');
    await role('button', 'Sign out').waitFor();
  }

  test('signs in by a token or by the printed link, which works once', async () => {
    tab.expectRefusals(401);
    await page.goto('/reviews?status=failed');
    await page.getByLabel('Token').fill('not the token');
    await role('button', 'Sign in').click();
    await page.getByRole('alert').waitFor();
    await tab.audit('sign-in');
    await page.getByLabel('Token').fill(ADMIN_TOKEN);
    await page.keyboard.press('Enter');
    await see('No review matches');
    expect(page.url()).toBe(`${shop.url}/reviews?status=failed`);
    await role('button', 'Sign out').click();
    await role('heading', 'Sign in').waitFor();

    await page.goto(shop.link);
    await role('heading', 'Reviews').waitFor();
    await page.keyboard.press('?');
    await see('Go to Memory', page.getByRole('dialog'));
    await tab.audit('the keys');
    await page.context().clearCookies();
    await page.goto(shop.link);
    await see('That sign-in link has been used');
  });

  test('follows a picked pull request live; a rejection is withheld the next time, until that is undone', async () => {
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

    for (const name of ['Memory', 'Playbook', 'Insights']) {
      await role('link', name, role('navigation', 'Console')).click();
      await page.getByRole('heading', { level: 1, name }).waitFor();
      await tab.audit(name);
    }
  });

  test('a click on a red node says why it is red, and how it reaches the change', async () => {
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
  });

  test('hostile text in a diff, a path, a title and a finding stays text', async () => {
    const markup = '<img src=x onerror=alert(1)><script>alert(2)</script>';
    const link = '[here](javascript:alert(3)) ![](/pixel.png)';
    const path = 'src/<svg onload=alert(4)>\u202Esj.ts';
    const code = `const html = '${markup}';\nif (isAdmin /* \u202E } \u2066 */) run\u200B();\n`;
    shop.model.script = reviewer((call) =>
      isFinding(call)
        ? finds(
            draft({
              ...changedLinesIn(call.prompt)[0],
              title: markup,
              impact: `It breaks the page: ${link}`,
              suggestion: markup,
            }),
          )
        : usual(call),
    );
    await signInAt('/reviews/new?from=patch');
    const mail = `From ${'0'.repeat(40)} Mon Sep 17 00:00:00 2001\nFrom: A <a@example.com>\nSubject: [PATCH] ${markup}\n\n${link}\n---\n`;
    await role('textbox', 'Patch').fill(
      mail + adding({ 'src/page.ts': code, [path]: 'export const a = 1;\n' }),
    );
    await page.getByLabel('Whose memory to use').fill(markup);
    await role('button', 'Start review').click();

    await page.getByRole('heading', { level: 1, name: markup }).waitFor();
    await see(link, role('article', markup));
    await see(`const html = '${markup}';`, page.locator('[data-kind=added]'));
    await see('if (isAdmin /* U+202E } U+2066 */) runU+200B();', page.locator('[data-kind=added]'));
    const planted = page.locator('main :is(img, script, [onload], [onerror], a[href^=javascript])');
    expect(await planted.count()).toBe(0);
    expect(await page.locator('main').textContent()).toContain('<svg onload=alert(4)>U+202Esj.ts');
    expect(await page.locator('main').textContent()).not.toMatch(/[\u202E\u2066\u200B]/);
    await role('link', 'Reviews').click();
    await see(markup, role('list', 'Reviews'));
    expect(await planted.count()).toBe(0);
  });

  test('a viewer is offered no control, and a refusal says why', async () => {
    tab.expectRefusals(401, 403, 404);
    const files = { 'src/ship.ts': calling('ship') };
    const [own, other] = [
      await shop.reviewed(patch('ours', files)),
      await shop.reviewed(patch('theirs', files)),
    ];
    const issue = (as) => shop.call('POST /tokens', { name: `a-${as}`, role: as, scopes: ['ours'] });
    const viewer = await issue('viewer');
    await signInAt(own, viewer.token);
    await role('article', NO_TIMEOUT.title).waitFor();
    expect(await role('button', /^(Accept|Reject|Review again|Side by side)$/).count()).toBe(0);
    await page.goto('/reviews/new');
    await see('starting a review takes a reviewer');
    await tab.audit('a refusal');
    await page.goto(other);
    await role('heading', 'Not found').waitFor();

    await signInAt('/reviews/new?from=patch', (await issue('reviewer')).token);
    await role('textbox', 'Patch').fill(adding(files));
    await page.getByLabel('Whose memory to use').fill('theirs');
    await role('button', 'Start review').click();
    await see(/theirs|not found|no such/i, page.getByRole('alert'));

    // The page was drawn for a reviewer, but the cookie is now a viewer's, as after signing in on another tab.
    await page.goto(own);
    await role('button', 'Accept').waitFor();
    await page.request.post('/auth/token', { data: { token: viewer.token }, headers: { origin: shop.url } });
    await role('button', 'Accept').click();
    await role('button', 'Accept').waitFor({ state: 'detached' });
    await role('article', NO_TIMEOUT.title).getByRole('alert').waitFor();
    await see('· viewer');
    await shop.call('DELETE /tokens/{id}', { id: viewer.id });
    await role('link', 'Reviews').click();
    await role('heading', 'Sign in').waitFor();
  });

  test('only a whole review by a model looks clean, and a long diff is drawn as it is reached', async () => {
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
});
