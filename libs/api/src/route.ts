import { ErrorCode, type RequestSubject } from '@precedent/contracts';
import { z } from 'zod';
import type { Role } from './roles.js';

/**
 * A route is known by its key in the table, such as `GET /reviews/{id}`, under `/api`. Its input is one flat
 * object: the fields that the path names travel there, and the rest in the query of a GET or DELETE, or else
 * as a JSON body.
 */
export interface Route<I extends z.ZodObject = z.ZodObject, O extends z.ZodType = z.ZodType> {
  /** The least that may call it. */
  readonly role: Role;
  readonly summary: string;
  readonly input: I;
  /** For a stream, one event. */
  readonly output: O;
  /** 200 unless given. */
  readonly status?: 202;
  /** Whether it answers with server-sent events, each with JSON as its data. */
  readonly isStream?: true;
  /** Set where the route only forwards: its input is this subject's, with `by` from whoever is signed in. */
  readonly subject?: RequestSubject;
  /** Whether it may wait on a model or a first clone. */
  readonly isSlow?: true;
}

export function route<I extends z.ZodObject, O extends z.ZodType>(definition: Route<I, O>): Route<I, O> {
  return definition;
}

type Forwarding = Pick<Route, 'role' | 'summary' | 'isSlow'>;

/** A route that takes what its subject takes, less `by` and `within`, which no caller may choose. */
export function forward<Shape extends z.ZodRawShape, O extends z.ZodType>(
  subject: RequestSubject<z.ZodObject<Shape>, O>,
  definition: Forwarding,
): Route<z.ZodObject<z.util.Writeable<Omit<Shape, InnerField>>>, O> {
  return {
    ...definition,
    subject,
    input: z.object(chosenFields(subject.input.shape)),
    output: subject.output,
  };
}

/** Services fill these in, and a caller never does. */
const INNER_FIELDS = ['by', 'within', 'committed'] as const;
type InnerField = (typeof INNER_FIELDS)[number];

function chosenFields<Shape extends z.ZodRawShape>(shape: Shape): Omit<Shape, InnerField> {
  const fields = { ...shape };
  for (const name of INNER_FIELDS) Reflect.deleteProperty(fields, name);
  return fields;
}

export const Nothing = z.object({});
export const Id = z.object({ id: z.string().min(1).max(200) });

export const ApiErrorCode = z.enum([...ErrorCode.options, 'unauthenticated', 'forbidden', 'rate-limited']);
export type ApiErrorCode = z.infer<typeof ApiErrorCode>;

/** The body of every answer that is not a success. */
export const ApiErrorBody = z.object({ error: z.object({ code: ApiErrorCode, message: z.string() }) });
export type ApiErrorBody = z.infer<typeof ApiErrorBody>;

export const STATUS_OF: Readonly<Record<ApiErrorCode, number>> = {
  'invalid-input': 400,
  unauthenticated: 401,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  'too-large': 413,
  'rate-limited': 429,
  internal: 500,
  unavailable: 503,
};
