import { brokenRules } from './rules.js';

const filter = { must: [{ key: 'scope', match: { value: 's' } }] };
const [UNSCOPED, HASTY] = ['it is not held to one scope', 'it does not wait'];

test.each([
  ['POST', '/points/count', { filter }, []],
  ['POST', '/points/count', {}, [UNSCOPED]],
  ['POST', '/points/scroll', { filter: { should: filter.must } }, [UNSCOPED]],
  ['POST', '/points/query/batch', { searches: [{ filter }, {}] }, [UNSCOPED]],
  ['GET', '/points/7', undefined, [UNSCOPED]],
  ['POST', '/points/batch?wait=true', { operations: [{ delete: { filter } }] }, []],
  ['POST', '/points/batch?wait=true', { operations: [{ delete: { points: [7] } }] }, [UNSCOPED]],
  ['POST', '/points/batch', { operations: [{ upsert: { points: [{ id: 7 }] } }] }, [UNSCOPED, HASTY]],
  ['PUT', '/index?wait=false', {}, [HASTY]],
  ['PUT', '', {}, []],
])('%s %s with %j breaks %j', (method, route, body, expected) => {
  expect(brokenRules({ method, url: new URL(`http://qdrant.example/collections/c${route}`), body })).toEqual(
    expected,
  );
});
