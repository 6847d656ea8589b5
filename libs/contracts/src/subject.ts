import type { z } from 'zod';

/** One service answers. */
export interface RequestSubject<I extends z.ZodType = z.ZodType, O extends z.ZodType = z.ZodType> {
  readonly kind: 'request';
  readonly name: string;
  readonly input: I;
  readonly output: O;
}

/** Stored until each service that handles it has done so, at least once. Carries ids, never code. */
export interface EventSubject<I extends z.ZodType = z.ZodType> {
  readonly kind: 'event';
  readonly name: string;
  readonly input: I;
}

/** Reaches whoever listens at that moment, and is not stored. */
export interface SignalSubject<I extends z.ZodType = z.ZodType> {
  readonly kind: 'signal';
  readonly name: string;
  readonly input: I;
}

export type Subject = RequestSubject | EventSubject | SignalSubject;

/** What a sender writes: fields with a default may be left out. */
export type SentTo<S extends Subject> = z.input<S['input']>;
/** What a handler receives. */
export type InputOf<S extends Subject> = z.output<S['input']>;
export type OutputOf<S extends RequestSubject> = z.output<S['output']>;

// Each kind has its own prefix: a JetStream stream that covered a request would answer it with an ack.

export function request<I extends z.ZodType, O extends z.ZodType>(
  name: string,
  input: I,
  output: O,
): RequestSubject<I, O> {
  return { kind: 'request', name: `precedent.request.${name}`, input, output };
}

export function event<I extends z.ZodType>(name: string, input: I): EventSubject<I> {
  return { kind: 'event', name: `precedent.event.${name}`, input };
}

export function signal<I extends z.ZodType>(name: string, input: I): SignalSubject<I> {
  return { kind: 'signal', name: `precedent.signal.${name}`, input };
}
