// Turns the words of nats-permissions.yaml into the subjects that a NATS server checks.
import { formerConsumer } from '@precedent/bus';
import { digest } from '@precedent/contracts';

const EVENTS = 'precedent-events';
const LETTERS = 'precedent-dead-letters';
const RECORDS = 'precedent-records';
const LARGE = 'precedent-large-records';

const api = (...calls) => calls.map((call) => `$JS.API.${call}`);
const consumerOf = (service, subject) => `${EVENTS}.${service}_${subject.replaceAll('.', '_')}`;
const ownerOf = (request) => request.split('.')[0];

/** Whichever service starts first makes the streams, and each one's readiness probe reads a record. */
const EVERY_SERVICE = api(
  'INFO',
  ...[EVENTS, LETTERS, `KV_${RECORDS}`, `OBJ_${LARGE}`].flatMap((name) => [
    `STREAM.INFO.${name}`,
    `STREAM.CREATE.${name}`,
  ]),
  `STREAM.MSG.GET.KV_${RECORDS}`,
);

/** An object's subjects do not show its kind, so all who write records share the store of large ones. */
const LARGE_RECORDS = [
  `$O.${LARGE}.>`,
  `$JS.FC.OBJ_${LARGE}.>`,
  ...api(`STREAM.MSG.GET.OBJ_${LARGE}`, `STREAM.PURGE.OBJ_${LARGE}`, `CONSUMER.*.OBJ_${LARGE}.>`),
];

const DEAD_LETTERS = {
  list: api(`STREAM.MSG.GET.${LETTERS}`),
  replay: ['precedent.event.>', ...api(`STREAM.MSG.GET.${EVENTS}`, `STREAM.MSG.DELETE.${LETTERS}`)],
  discard: api(
    `STREAM.MSG.GET.${EVENTS}`,
    `CONSUMER.LIST.${EVENTS}`,
    `STREAM.MSG.DELETE.${EVENTS}`,
    `STREAM.MSG.DELETE.${LETTERS}`,
  ),
};

function consuming(service, event) {
  const subject = `precedent.event.${event}`;
  const consumer = consumerOf(service, subject);
  const from = formerConsumer(service, subject);
  return [
    ...(from ? takingOver(from, subject) : []),
    ...api(
      `CONSUMER.CREATE.${consumer}.${subject}`,
      `CONSUMER.INFO.${consumer}`,
      `CONSUMER.MSG.NEXT.${consumer}`,
    ),
    `$JS.ACK.${consumer}.>`,
    'precedent.dead-letter.v1',
    'precedent.signal.bus.event.abandoned.v1',
  ];
}

/** Empties and deletes the queue that another service had for this subject before an upgrade. */
function takingOver(from, subject) {
  const consumer = consumerOf(from, subject);
  return [
    ...api(`CONSUMER.INFO.${consumer}`, `CONSUMER.MSG.NEXT.${consumer}`, `CONSUMER.DELETE.${consumer}`),
    `$JS.ACK.${consumer}.>`,
    ...takingTurns(from),
  ];
}

/** A backlog waits its turn in a stream of the service's own, with a consumer for each repository. */
function takingTurns(service) {
  const stream = `precedent-turns-${service}`;
  return [
    ...api(`STREAM.INFO.${stream}`, `STREAM.CREATE.${stream}`, `CONSUMER.LIST.${stream}`),
    ...api(`CONSUMER.*.${stream}.>`, `CONSUMER.MSG.NEXT.${stream}.*`),
    `$JS.ACK.${stream}.>`,
    `precedent.turn.${service}.>`,
  ];
}

/**
 * Replies are allowed by name. The server's `allow_responses` forgets them when a connection is made again,
 * and would have to remember every request for as long as the slowest may take.
 */
function permissionsOf(service, services) {
  const { asks = [], publishes = [], consumes = [], signals = [], hears = [] } = services[service];
  const { records = [], leases = [], deadLetters = [] } = services[service];
  const callers = Object.keys(services).filter((name) => services[name].asks?.map(ownerOf).includes(service));
  // Whichever service starts first after an upgrade writes the new format's number.
  const written = ['data-format', ...records, ...leases.map((lease) => `leases.${digest([lease])}`)];
  return {
    publish: [
      // One token more is a ping to the replica that took the request.
      ...asks.flatMap((request) => [`precedent.request.${request}`, `precedent.request.${request}.*`]),
      ...asks.map((request) => `precedent.page.${ownerOf(request)}.>`),
      ...[...callers, 'admin'].map((caller) => `_INBOX.precedent-${caller}.reply.*`),
      ...publishes.map((event) => `precedent.event.${event}`),
      ...signals.map((signal) => `precedent.signal.${signal}`),
      ...consumes.flatMap((event) => consuming(service, event)),
      ...(consumes.length > 0 ? takingTurns(service) : []),
      ...written.map((kind) => `$KV.${RECORDS}.${kind}.>`),
      ...(records.length + leases.length > 0 ? LARGE_RECORDS : []),
      ...deadLetters.flatMap((use) => DEAD_LETTERS[use]),
      ...EVERY_SERVICE,
    ],
    subscribe: [
      `precedent.request.${service}.>`,
      `precedent.page.${service}.>`,
      `_INBOX.precedent-${service}.>`,
      ...hears.map((signal) => `precedent.signal.${signal}`),
    ],
  };
}

function user(name, permissions) {
  const lists = Object.entries(permissions ?? {}).flatMap(([verb, subjects]) => [
    `  ${verb}: [`,
    ...[...new Set(subjects)].map((subject) => `    "${subject}"`),
    '  ]',
  ]);
  const fields = [
    `user: precedent-${name}`,
    `password: $NATS_PASSWORD_${name.toUpperCase()}`,
    ...(permissions ? ['permissions: {', ...lists, '}'] : []),
  ];
  return ['{', ...fields.map((line) => `  ${line}`), '}'].map((line) => `    ${line}`);
}

export function usersConfig(services) {
  return [
    '# Generated from nats-permissions.yaml by deploy/nats/generate.js. Do not edit.',
    '# NATS parses a variable as it does this file, so put double quotes inside each password variable.',
    'authorization {',
    '  users: [',
    ...user('admin'),
    ...Object.keys(services).flatMap((service) => user(service, permissionsOf(service, services))),
    '  ]',
    '}',
    '',
  ].join('\n');
}
