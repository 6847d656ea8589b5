import { Injectable } from '@nestjs/common';
import { addressOf, ROUTES, type Received, type Route, type RouteKey } from '@precedent/api';
import { Bus } from '@precedent/bus';
import { PATIENTLY } from '@precedent/contracts';
import { redactFields } from '@precedent/redaction';
import { z } from 'zod';
import type { Caller } from '../access/caller.js';
import { checked } from '../http/input.js';
import { inputOf, type Endpoint } from './endpoint.js';

/** These were checked against the caller's scopes, so they must go on as they are. */
const NAMES = new Set(['scope', 'id', 'findingId', 'reviewId', 'from', 'change', 'repository', 'code']);

const Fields = z.record(z.string(), z.unknown());
type Fields = z.infer<typeof Fields>;

/** Checks what the route's `scope` does not cover. */
type Guard<K extends RouteKey> = (input: Received<K>, caller: Caller) => unknown;

/** Answers the routes that only pass a request to a bus subject. */
@Injectable()
export class BusForwarder {
  constructor(private readonly bus: Bus) {}

  /** Undefined unless the route is held to the caller's scopes with no guard of its own. */
  plain(key: RouteKey): Endpoint | undefined {
    const { subject, input }: Route = ROUTES[key];
    const shape: z.ZodRawShape = input.shape;
    const takesWithin = subject?.input instanceof z.ZodObject && 'within' in subject.input.shape;
    const isScoped = takesWithin || shape.scope instanceof z.ZodString;
    return subject && isScoped ? this.guarded(key, () => undefined) : undefined;
  }

  guarded<K extends RouteKey>(key: K, guard: Guard<K>): Endpoint {
    const { subject, isSlow }: Route = ROUTES[key];
    if (!subject) throw new Error(`${key} names no subject to forward to.`);
    const { hasBody } = addressOf(key);
    return {
      key,
      run: async (given, caller) => {
        const input = inputOf(key, given, caller);
        await guard(input, caller);
        const fields = Fields.parse(input);
        const safe = hasBody || 'text' in fields ? await redacted(fields) : fields;
        const request = checked(subject.input, { ...safe, by: caller.name, within: caller.within });
        return { body: await this.bus.request(subject, request, isSlow && PATIENTLY) };
      },
    };
  }
}

/** A secret in one field is removed from the others. The rows of a batch are unrelated, so each is redacted alone. */
async function redacted(fields: Fields): Promise<Fields> {
  const texts = Object.entries(fields).filter(([name]) => !NAMES.has(name));
  const single = Object.fromEntries(texts.filter(([, value]) => !Array.isArray(value)));
  const result = { ...fields, ...(await redactFields(Fields, single)) };
  for (const [name, rows] of texts) {
    if (Array.isArray(rows))
      result[name] = await Array.fromAsync(rows, (row) => redactFields(z.unknown(), row));
  }
  return result;
}
