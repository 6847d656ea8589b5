/** What can become of a delivery, with its status. The names label the metrics. */
export const STATUS = {
  accepted: 202,
  duplicate: 202,
  ignored: 200,
  malformed: 400,
  'bad-signature': 401,
  'no-secret': 401,
  'too-large': 413,
  'not-stored': 503,
} as const;
export type Outcome = keyof typeof STATUS;

/** Its message shows in the host's list of deliveries and in our log, so it never quotes the payload. */
export class Refusal extends Error {
  constructor(
    readonly outcome: Outcome,
    message: string,
  ) {
    super(message);
  }
}

export function noSecret(setting: string): Refusal {
  return new Refusal('no-secret', `Nothing is accepted here until ${setting} is set.`);
}

export function badSignature(setting: string): Refusal {
  return new Refusal(
    'bad-signature',
    `The signature is missing or wrong. Give the webhook the secret in ${setting}.`,
  );
}

export function notStored(): Refusal {
  return new Refusal('not-stored', 'The event could not be stored. Deliver it again.');
}
