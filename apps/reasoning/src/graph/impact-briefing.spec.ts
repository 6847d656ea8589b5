import { impactSection } from './impact-briefing.js';

const users = Array.from({ length: 30 }, (_, n) => `user${n}.ts`);
const impact = {
  callSites: [],
  impact: {
    nodes: users.map((path) => ({ path, risk: 'amber', relation: 'dependent', reasons: ['Uses `total`.'] })),
    edges: users.map((from) => ({ from, to: 'a.ts' })),
  },
};

test.each([
  [['a.ts'], 5],
  [['a.ts', 'b.ts'], 10],
  [['a.ts', 'b.ts', 'c.ts', 'd.ts', 'e.ts'], 20],
])('the model that reads %j is told of %i files at risk, and how many more there are', (paths, count) => {
  const section = impactSection(impact, paths);
  expect(section.match(/user\d+\.ts/g)).toEqual(users.slice(0, count));
  expect(section).toContain(`and at least ${30 - count} more`);
});

test('a fragile file is named first, however many stand before it', () => {
  const nodes = impact.impact.nodes.map((node, at) => (at === 29 ? { ...node, risk: 'red' } : node));
  const section = impactSection({ ...impact, impact: { ...impact.impact, nodes } }, ['a.ts']);
  expect(section.match(/user\d+\.ts/g)).toEqual([users[29], ...users.slice(0, 4)]);
});
