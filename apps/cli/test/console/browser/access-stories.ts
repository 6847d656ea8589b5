import { changedLinesIn, draft, finds, reviewer } from '@precedent/testing';
import { calling, isFinding, NO_TIMEOUT } from '../../pulls/team.js';
import { adding, ADMIN_TOKEN, patch, usual } from './shop.js';

/** Who gets in, what they may do, and what the text of others may not. */
export function accessStories(visit) {
  test('signs in by a token or by the printed link, which works once', async () => {
    const { shop, tab, page, role, see } = visit();
    tab.expectRefusals(401);
    await page.goto('/reviews?path=nowhere');
    await page.getByLabel('Token').fill('not the token');
    await role('button', 'Sign in').click();
    await page.getByRole('alert').waitFor();
    await tab.audit('sign-in');
    await page.getByLabel('Token').fill(ADMIN_TOKEN);
    await page.keyboard.press('Enter');
    await see('No review matches');
    expect(page.url()).toBe(`${shop.url}/reviews?path=nowhere`);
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

  test('hostile text in a diff, a path, a title and a finding stays text', async () => {
    const { shop, page, role, see, signInAt } = visit();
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
    const { shop, tab, page, role, see, signInAt } = visit();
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
}
