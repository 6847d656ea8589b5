// What `npm test` has built, in a real browser. One server and one browser serve every test, and each test
// fails on a console error, a content-policy violation, a request to another host or a finding of axe.
import { describeWithBrowser, Tab } from '@precedent/testing';
import { accessStories } from './access-stories.js';
import { exploringStories } from './exploring-stories.js';
import { reviewStories } from './review-stories.js';
import { ADMIN_TOKEN, openShop, usual } from './shop.js';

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

  async function signInAt(path, token = ADMIN_TOKEN) {
    await page.goto(`/sign-in?next=${encodeURIComponent(path)}`);
    await page.getByLabel('Token').fill(token);
    await page.keyboard.press('Enter');
    await role('button', 'Sign out').waitFor();
  }

  const visit = () => ({ shop, tab, page, role, see, signInAt });
  reviewStories(visit);
  exploringStories(visit);
  accessStories(visit);
});
