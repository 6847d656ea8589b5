import {
  DistillationRequested,
  LearningRequested,
  MiningRequested,
  PullChanged,
  ReviewCompleted,
} from '@precedent/contracts';

/** One service's queue of a subject, which has passed to another service with its dead letters. */
interface MovedConsumer {
  readonly subject: string;
  readonly from: string;
  readonly to: string;
}

/** For NATS. A data folder's queue makes the same moves in a migration, in queue-file.ts. */
const MOVED_CONSUMERS: readonly MovedConsumer[] = [
  { subject: PullChanged.name, from: 'gateway', to: 'workflow' },
  { subject: ReviewCompleted.name, from: 'gateway', to: 'workflow' },
  { subject: LearningRequested.name, from: 'gateway', to: 'workflow' },
  { subject: MiningRequested.name, from: 'gateway', to: 'workflow' },
  { subject: DistillationRequested.name, from: 'memory', to: 'workflow' },
];

/** The service that now handles what was stored for `service`. */
export function currentConsumer(service: string, subject: string): string {
  return MOVED_CONSUMERS.find((move) => move.from === service && move.subject === subject)?.to ?? service;
}

export function formerConsumer(service: string, subject: string): string | undefined {
  return MOVED_CONSUMERS.find((move) => move.to === service && move.subject === subject)?.from;
}
