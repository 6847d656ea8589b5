import { readFileSync } from 'node:fs';
import { z } from 'zod';

const Operation = z.object({
  parameters: z.array(z.object({ name: z.string(), in: z.string() })).default([]),
  requestBody: z.unknown().optional(),
});
const Spec = z.looseObject({ paths: z.record(z.string(), z.record(z.string(), Operation.loose())) });

export interface Call {
  readonly method: string;
  readonly url: URL;
  readonly body: unknown;
}

/** Gives what is wrong with a call, and with the reply to it where one is given. */
export type SpecCheck = (call: Call, reply?: unknown) => string[];

const JSON_SCHEMA = ['content', 'application/json', 'schema'];

/** Checks against an OpenAPI 3.0 file, more strictly than it asks: a field that it does not name is wrong. */
export async function loadSpec(path: string): Promise<SpecCheck> {
  const { Ajv } = await import('ajv');
  const spec = Spec.parse(JSON.parse(readFileSync(path, 'utf8'), asJsonSchema));
  const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false }).addSchema(
    spec,
    'api',
  );
  const mismatches = (value: unknown, ...at: string[]): string[] => {
    const pointer = [...at, ...JSON_SCHEMA].map((part) => encodeURIComponent(part.replaceAll('/', '~1')));
    return ajv.validate(`api#/paths/${pointer.join('/')}`, value) ? [] : [ajv.errorsText().slice(0, 500)];
  };

  return ({ method, url, body }, reply) => {
    const verb = method.toLowerCase();
    const route = Object.keys(spec.paths).find(
      (template) =>
        spec.paths[template]?.[verb] &&
        new RegExp(`^${template.replace(/\{\w+\}/g, '[^/]+')}$`).test(url.pathname),
    );
    const operation = route === undefined ? undefined : spec.paths[route]?.[verb];
    if (route === undefined || !operation) return ['the API has no such route'];
    const known = operation.parameters.filter((one) => one.in === 'query').map(({ name }) => name);
    return [
      ...[...url.searchParams.keys()]
        .filter((name) => !known.includes(name))
        .map((name) => `no parameter ${name}`),
      ...(operation.requestBody ? mismatches(body, route, verb, 'requestBody') : []),
      ...(reply === undefined ? [] : mismatches(reply, route, verb, 'responses', '200')),
    ];
  };
}

/** OpenAPI writes "or null" as a bare `nullable`, which JSON Schema does not know. */
function asJsonSchema(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if ('nullable' in value && !('type' in value)) {
    const { nullable, ...rest } = value;
    return Object.keys(rest).length === 0 ? { type: 'null' } : rest;
  }
  const isClosed = 'type' in value && 'properties' in value && !('oneOf' in value || 'anyOf' in value);
  return isClosed ? { additionalProperties: false, ...value } : value;
}
