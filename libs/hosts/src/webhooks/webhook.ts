import type { PullRef } from '@precedent/contracts';

/** Gives the first of these headers that the request has. */
type HeaderReader = (names: readonly string[]) => string | undefined;

/** Gives the check of the body. Undefined when the headers alone refuse the delivery, so the body is not read. */
export type Verifier = (header: HeaderReader, secret: string) => ((body: Buffer) => boolean) | undefined;

/** How one kind of host writes its webhooks. Of several headers, the first that is there counts. */
export interface Webhook {
  readonly secretSetting: string;
  readonly verifier: Verifier;
  /** Whether a form-encoded delivery may be signed over the JSON inside it. */
  readonly signsInsideForm: boolean;
  readonly eventHeaders: readonly string[];
  readonly deliveryHeaders: readonly string[];
  /** Undefined when the event cannot matter. Throws a `ZodError` when it lacks a field that is needed. */
  changedPull(event: string, payload: unknown): PullRef | undefined;
}
