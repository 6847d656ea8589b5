// Writes the NATS server's users, which the chart, Compose and the tests all load. It needs a build.
import { readFileSync, writeFileSync } from 'node:fs';
import { parse } from 'yaml';
import { usersConfig } from './users.js';

const file = (name) => new URL(`../helm/precedent/files/${name}`, import.meta.url);

writeFileSync(
  file('nats-users.conf'),
  usersConfig(parse(readFileSync(file('nats-permissions.yaml'), 'utf8'))),
);
