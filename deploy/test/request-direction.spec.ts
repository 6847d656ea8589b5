// permissions.spec.ts holds nats-permissions.yaml to the source, so these are the requests that services really send.
import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { ROOT } from './tools.js';

type Services = Record<string, { asks?: string[] }>;

const permissions: Services = parse(
  readFileSync(`${ROOT}deploy/helm/precedent/files/nats-permissions.yaml`, 'utf8'),
);

/** Each way in which one service's requests lead back to it through others, such as "graph → memory → graph". */
function cyclesIn(services: Services): string[] {
  const askedBy = (service: string) =>
    [...new Set(services[service]?.asks?.map((request) => request.split('.')[0]))].filter(
      (other) => other !== service,
    );
  const follow = (path: string[]): string[] =>
    askedBy(path.at(-1)).flatMap((next) => {
      if (next === path[0]) return [[...path, next].join(' → ')];
      return path.includes(next) ? [] : follow([...path, next]);
    });
  return Object.keys(services).flatMap((service) => follow([service]));
}

test("no service's requests lead back to it", () => {
  expect(cyclesIn(permissions)).toEqual([]);
});

test.each(['gateway', 'memory'])('%s sends no request', (service) => {
  expect(permissions[service].asks ?? []).toEqual([]);
});

test('a cycle through a third service is found', () => {
  const services = { a: { asks: ['b.get.v1'] }, b: { asks: ['c.get.v1'] }, c: { asks: ['a.get.v1'] } };
  expect(cyclesIn(services)).toContain('a → b → c → a');
});
