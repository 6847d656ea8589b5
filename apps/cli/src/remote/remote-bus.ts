import { ROUTE_KEYS, ROUTES, type Route } from '@precedent/api';
import { Bus, type DeadLetter, type Subscription } from '@precedent/bus';
import {
  DistillationProgressed,
  DistillationRequested,
  ListTree,
  LocateRepository,
  OpenGitChange,
  ReadChangeConfig,
  ReadCommittedMemory,
  ReadIgnoreList,
  ReadRuleFiles,
  RepositoryRef,
  type EventSubject,
  type InputOf,
  type OutputOf,
  type RequestSubject,
  type SentTo,
  type SignalSubject,
} from '@precedent/contracts';
import { z } from 'zod';
import type { ApiClient } from './client.js';
import { diagnoseServer } from './diagnoses.js';
import type { LocalGateway } from './local-gateway.js';
import { onlyLocally } from './refusals.js';

/** These read a folder of this machine. */
const ANSWERED_HERE = new Set<string>(
  [
    ListTree,
    LocateRepository,
    OpenGitChange,
    ReadChangeConfig,
    ReadCommittedMemory,
    ReadIgnoreList,
    ReadRuleFiles,
  ].map(({ name }) => name),
);

const Fields = z.record(z.string(), z.unknown());
const Folder = z.object({ dir: z.string() });

/** The part of a bus that commands use, with each request sent as the route that forwards to its subject. */
export class RemoteBus extends Bus {
  private readonly listeners = new Set<{
    readonly subject: string;
    readonly hear: (payload: unknown) => void;
  }>();

  constructor(
    private readonly api: ApiClient,
    private readonly gateway: LocalGateway,
  ) {
    super();
  }

  async request<S extends RequestSubject>(subject: S, input: SentTo<S>): Promise<OutputOf<S>> {
    if (ANSWERED_HERE.has(subject.name)) return (await this.gateway.bus()).request(subject, input);
    const key = ROUTE_KEYS.find((one) => ROUTES[one].subject?.name === subject.name);
    const output = (body: unknown): OutputOf<S> => z.parse<S['output']>(subject.output, body);
    if (key) return this.api.send(key, fieldsFor(ROUTES[key], input), output);
    const diagnoses = await diagnoseServer(subject.name, this.api, this.gateway);
    if (!diagnoses) throw onlyLocally('This command');
    return output(diagnoses);
  }

  /** A distillation is followed to its end, and its progress reaches the listeners under the id that was given. */
  async publish<S extends EventSubject>(subject: S, payload: SentTo<S>): Promise<void> {
    if (subject.name !== DistillationRequested.name) throw onlyLocally('This command');
    const { runId, code, ...wanted } = DistillationRequested.input.parse(payload);
    const run = await this.api.call('POST /distillations', {
      ...wanted,
      code: RepositoryRef.safeParse(code).data,
    });
    await this.api.follow('GET /distillations/{id}/events', run, (progress) => {
      this.signal(DistillationProgressed, { ...progress, runId });
      return progress.finished;
    });
  }

  signal<S extends SignalSubject>({ name }: S, payload: SentTo<S>): void {
    for (const { subject, hear } of this.listeners) if (subject === name) hear(payload);
  }

  listen<S extends SignalSubject>(subject: S, handle: (payload: InputOf<S>) => void): Promise<Subscription> {
    const hear = (payload: unknown): void => {
      handle(z.parse<S['input']>(subject.input, payload));
    };
    const listener = { subject: subject.name, hear };
    this.listeners.add(listener);
    return Promise.resolve({ close: () => Promise.resolve(void this.listeners.delete(listener)) });
  }

  respond(): Promise<Subscription> {
    return Promise.reject(onlyLocally('Running a service'));
  }

  consume(): Promise<Subscription> {
    return Promise.reject(onlyLocally('Running a service'));
  }

  async deadLetters(): Promise<DeadLetter[]> {
    return (await this.api.call('GET /dead-letters', {})).letters;
  }

  async replayDeadLetter(id: string): Promise<void> {
    await this.api.call('POST /dead-letters/{id}/replay', { id });
  }

  async discardDeadLetter(id: string): Promise<void> {
    await this.api.call('DELETE /dead-letters/{id}', { id });
  }

  async check(): Promise<void> {
    await this.api.call('GET /session', {});
  }

  close(): Promise<void> {
    this.listeners.clear();
    return Promise.resolve();
  }
}

/** Only what the route takes is sent, and never a folder of this machine. */
function fieldsFor({ input: { shape } }: Route, input: unknown): object {
  const { code, ...fields } = Fields.parse(input);
  if (Folder.safeParse(fields.from).success)
    throw onlyLocally('Learning from a folder', "give --repo the repository's URL");
  // With no code named, a check is tried on the scope's hosted repository.
  const sent = { ...fields, code: Folder.safeParse(code).success ? undefined : code };
  return Object.fromEntries(Object.entries(sent).filter(([name]) => name in shape));
}
