import { commentsOfBot, findingsOn } from './team.js';

const summariesOn = (pull) => commentsOfBot(pull).filter(({ body }) => body.startsWith('## Precedent'));
const repliesOn = (pull) => commentsOfBot(pull).filter(({ body }) => body.startsWith('Remembered as'));

/** What each pull request must have, with how many of it there are. */
function* debts({ team, slack }) {
  for (const [pull, { paths, rules }] of team.owed) {
    const debt = (what, found, owed = 1) => ({ what: `${pull.url}: ${what}`, found: found.length, owed });
    const announcements = slack.messages.filter(({ blocks }) =>
      new RegExp(`${RegExp.escape(pull.url)}\\b`).test(JSON.stringify(blocks)),
    );
    const head = `As of ${pull.head.slice(0, 7)}`;
    yield debt('summaries', summariesOn(pull));
    yield debt(
      'summaries of its head',
      summariesOn(pull).filter(({ body }) => body.includes(head)),
    );
    yield debt('announcements', announcements);
    yield debt(
      'announcements of its head',
      announcements.filter(({ shown }) => shown.includes(head)),
    );
    yield debt('replies', repliesOn(pull), rules.length);
    for (const path of paths)
      yield debt(
        `findings on ${path}`,
        findingsOn(pull).filter(({ place }) => place.path === path),
      );
  }
}

const told = ({ what, found, owed }) => `${what}: ${found}, not ${owed}`;

/** The memories that are verdicts in force, as the console lists them. */
export async function verdictsInForce(cluster) {
  const memories = [];
  for (const { scope } of (await cluster.api('GET /scopes')).scopes)
    memories.push(
      ...(await cluster.api(`GET /memories?${new URLSearchParams({ scope, limit: 1000 })}`)).memories,
    );
  return memories.filter(({ findingId, status }) => findingId && status === 'active');
}

const KINDS = { accept: 'acceptance', reject: 'rejection' };

/** Each gives a line for every breach. */
export const CHECKS = {
  'Every accepted event is stored': async ({ cluster, courier }) => {
    const stored = new Set((await cluster.admin.events()).map(({ id }) => id));
    return [...courier.accepted].filter(([id]) => !stored.has(id)).map(([id, url]) => `${url}: event ${id}`);
  },

  'Every event has had its effect': (run) => [
    ...debts(run)
      .filter(({ found, owed }) => found < owed)
      .map(told),
  ],

  'No comment is doubled': (run) => [
    ...debts(run)
      .filter(({ found, owed }) => found > owed)
      .map(told),
  ],

  'No verdict has disappeared': async ({ cluster, team }) => {
    const memories = await verdictsInForce(cluster);
    return team.verdicts.flatMap(({ pull, comment, findingId, verdict, reason, through }) => {
      const name = `${pull.url}: ${verdict} of ${findingId} by ${through}`;
      const memory = memories.find((one) => one.findingId === findingId && one.kind === KINDS[verdict]);
      if (memory?.reason !== reason) return `${name} is not in memory`;
      const mustShow = verdict === 'reject' && through === 'reply';
      return mustShow && !comment.body.includes('**Rejected.') ? `${name} is not shown on its comment` : [];
    });
  },
};
