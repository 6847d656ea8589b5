import type { PullRef } from '@precedent/contracts';

/** How one kind of host writes its webhooks. Of several headers, the first that is there counts. */
export interface WebhookHost {
  readonly secretSetting: string;
  readonly signatureHeaders: readonly string[];
  /** What comes before the hex digits. */
  readonly signaturePrefix: string;
  /** Whether a form-encoded delivery may be signed over the JSON inside it. */
  readonly signsInsideForm: boolean;
  readonly eventHeaders: readonly string[];
  readonly deliveryHeaders: readonly string[];
  /** Undefined when the event cannot matter. Throws a `ZodError` when it lacks a field that is needed. */
  changedPull(event: string, payload: unknown): PullRef | undefined;
}
