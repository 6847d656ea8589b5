import {
  addressOf,
  ApiErrorBody,
  CSRF_HEADER,
  ROUTE_KEYS,
  ROUTES,
  type Route,
  type RouteKey,
} from '@precedent/api';
import { z } from 'zod';

type Json = Record<string, unknown>;

/** The table of routes as OpenAPI 3.1, whose schemas are plain JSON Schema. */
export function openApiDocument(): Json {
  const paths: Record<string, Json> = {};
  for (const key of ROUTE_KEYS) {
    const { method, path } = addressOf(key);
    paths[path] = { ...paths[path], [method.toLowerCase()]: operationOf(key) };
  }
  const session = `Set by signing in. Every request but a GET also needs the ${CSRF_HEADER} header.`;
  return {
    openapi: '3.1.0',
    info: { title: 'Precedent', version: '1' },
    security: [{ token: [] }, { session: [] }],
    paths,
    components: {
      securitySchemes: {
        token: { type: 'http', scheme: 'bearer' },
        session: { type: 'apiKey', in: 'cookie', name: 'precedent_session', description: session },
      },
      responses: {
        Error: { description: 'What failed', content: { 'application/json': media(ApiErrorBody, 'output') } },
      },
    },
  };
}

function operationOf(key: RouteKey): Json {
  const { summary, role, input, output, status, isStream }: Route = ROUTES[key];
  const { params, hasBody } = addressOf(key);
  const shape: z.ZodRawShape = input.shape;
  const fields = Object.entries(shape);
  const inBody = fields.filter(([name]) => hasBody && !params.includes(name));
  const body = z.object(Object.fromEntries(inBody));
  const words = key.toLowerCase().match(/[a-z]+/g) ?? [];
  return {
    operationId: words.join('-'),
    summary,
    description: `Needs the ${role} role.`,
    tags: words.slice(1, 2),
    'x-role': role,
    parameters: fields
      .filter((field) => !inBody.includes(field))
      .map(([name, schema]) => ({
        name,
        in: params.includes(name) ? 'path' : 'query',
        required: !z.safeParse(schema, undefined).success,
        ...media(schema, 'input'),
      })),
    ...(inBody.length > 0 && {
      requestBody: { required: true, content: { 'application/json': media(body, 'input') } },
    }),
    responses: {
      [status ?? 200]: {
        description: isStream ? 'Server-sent events. The schema is that of the data of each' : 'Success',
        content: { [isStream ? 'text/event-stream' : 'application/json']: media(output, 'output') },
      },
      default: { $ref: '#/components/responses/Error' },
    },
  };
}

function media(type: z.core.$ZodType, io: 'input' | 'output'): { schema: Json } {
  const { $schema, ...schema } = z.toJSONSchema(type, { io, unrepresentable: 'any' });
  return { schema };
}
