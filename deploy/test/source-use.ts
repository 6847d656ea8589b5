import { globSync, readFileSync } from 'node:fs';
import { EventAbandoned } from '@precedent/bus';
import * as contracts from '@precedent/contracts';
import { ROOT } from './tools.js';

/** Libraries that speak on the bus for a service, and how a service shows that it uses them. */
const ON_BEHALF = [
  [/\bROUTES\b/, 'libs/api/src/routes/*.ts'],
  [/\bsend(Prepared)?Patch\(/, 'libs/change/src/patch/send-patch.ts'],
];

const SUBJECTS = Object.entries({ ...contracts, EventAbandoned }).filter(([, value]) =>
  [...contracts.SUBJECTS, EventAbandoned].includes(value),
);

function codeOf(pattern) {
  return globSync(pattern, { cwd: ROOT })
    .filter((path) => !path.endsWith('.spec.ts'))
    .map((path) => readFileSync(ROOT + path, 'utf8'))
    .join('\n')
    .replace(/^import [^;]+;|^\s*(\/\/|\/?\*).*$/gm, '');
}

const found = (code, pattern) =>
  [...new Set([...code.matchAll(pattern)].map((match) => match.slice(1).find(Boolean)))].sort();

/** What a service's source asks of NATS, in the words of nats-permissions.yaml. */
export function sourceUseOf(service) {
  const own = codeOf(`apps/${service}/src/**/*.ts`);
  const code = [own, ...ON_BEHALF.filter(([sign]) => sign.test(own)).map(([, files]) => codeOf(files))].join(
    '\n',
  );
  const named = (kind, pattern) =>
    SUBJECTS.filter(([name, subject]) => subject.kind === kind && new RegExp(pattern(name)).test(code))
      .map(([, subject]) => subject.name.replace(`precedent.${kind}.`, ''))
      .sort();
  const handled = (name) => `Pattern(<unknown>)?\\(${name}\\.name\\)|(listen|consume)\\([^)]*\\b${name}\\b`;
  // A subject is passed as a value only to be sent: other uses take its type, name or schemas.
  const sent = (name) => `(?<!typeof |listen\\(\\s*|\\w)${name}(?![\\w.])`;
  return {
    answers: named('request', handled),
    asks: named('request', sent),
    publishes: named('event', sent),
    consumes: named('event', handled),
    signals: named('signal', sent),
    hears: named('signal', handled),
    records: found(own, /(?:\.collection\(|RecordKind<.*> = )\{\s*name: '([a-z-]+)'/g),
    leases: found(own, /withLease\(\s*[\w.]+,\s*\['([\w-]+)'/g),
    deadLetters: found(own, /bus\.(?:(replay|discard)DeadLetter|(deadLetters))\(/g)
      .map((use) => (use === 'deadLetters' ? 'list' : use))
      .sort(),
  };
}

export const usesCache = (service) => /\.space\(\{/.test(codeOf(`apps/${service}/src/**/*.ts`));
