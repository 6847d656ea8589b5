import { readFileSync } from 'node:fs';
import type { Ajv, ValidateFunction } from 'ajv';
import { z } from 'zod';
import type { ApiAnswer, ApiCall } from './dialect.js';
import { matchPath } from './routes.js';

const Parameter = z.object({ name: z.string(), in: z.string(), schema: z.unknown().optional() });
const Operation = z.object({ parameters: z.array(z.unknown()).default([]) });

export interface Leniency {
  /** Query parameters that the document describes only in prose. */
  readonly everywhere?: readonly string[];
  /** Fields that the document requires, and the host does not. */
  readonly optional?: readonly string[];
}

const loaded = new Map<string, Promise<ApiDocument>>();

/**
 * An OpenAPI 3.0 file, read more strictly than it asks: a field or parameter that it does not name is wrong.
 * GitHub's is 13 MB, so only the schemas of the operations in use are compiled.
 */
export class ApiDocument {
  private readonly templates: string[];
  private readonly validators = new Map<string, ValidateFunction>();

  private constructor(
    private readonly root: unknown,
    private readonly ajv: Ajv,
    private readonly leniency: Leniency,
  ) {
    const variables = (template: string): number => template.split('{').length;
    const paths = this.at('paths');
    this.templates = Object.keys(isObject(paths) ? paths : {}).sort((a, b) => variables(a) - variables(b));
  }

  static load(file: string, leniency: Leniency = {}): Promise<ApiDocument> {
    const document =
      loaded.get(file) ??
      import('ajv').then(({ Ajv }) => {
        const options = { strict: false, validateFormats: false, validateSchema: false, inlineRefs: false };
        return new ApiDocument(JSON.parse(readFileSync(file, 'utf8')), new Ajv(options), leniency);
      });
    loaded.set(file, document);
    return document;
  }

  requestFaults({ method, path, url, body }: Omit<ApiCall, 'headers'>): string[] {
    const operation = this.operationOf(method, path);
    if (!operation) return ['the API has no such route'];
    const parameters = Operation.parse(this.at(...operation)).parameters.map((one) =>
      Parameter.parse(this.resolved(one)),
    );
    const queryFaults = [...url.searchParams].flatMap(([name, text]) => {
      const known = parameters.find((one) => one.in === 'query' && one.name === name);
      if (!known) return this.leniency.everywhere?.includes(name) ? [] : [`there is no parameter ${name}`];
      return this.mismatches([...operation, name], known.schema, /^\d+$/.test(text) ? Number(text) : text);
    });
    const schema = this.at(...operation, 'requestBody', 'content', 'application/json', 'schema');
    if (!schema) return body === undefined ? queryFaults : [...queryFaults, 'it takes no body'];
    return [...queryFaults, ...this.mismatches([...operation, 'body'], schema, body ?? {})];
  }

  /** Checks the fake itself: it may leave a field out or null, but not invent one or mistype it. */
  answerFaults({ method, path }: ApiCall, { status, body }: ApiAnswer): string[] {
    const operation = this.operationOf(method, path);
    if (!operation || status >= 300) return [];
    const where = [...operation, 'responses', String(status), 'content', 'application/json', 'schema'];
    const schema = this.at(...where);
    if (!schema) return [`the API does not answer with ${status}`];
    const value: unknown = JSON.parse(JSON.stringify(body, (_key, field: unknown) => field ?? undefined));
    return this.mismatches(where, schema, value, true).map((fault) => `the fake's answer: ${fault}`);
  }

  private operationOf(method: string, path: string): string[] | undefined {
    const verb = method.toLowerCase();
    const template = this.templates.find((one) => matchPath(one, path) && this.at('paths', one, verb));
    return template === undefined ? undefined : ['paths', template, verb];
  }

  private mismatches(where: string[], schema: unknown, value: unknown, isPartial = false): string[] {
    const key = where.join(' ');
    const validate = this.validators.get(key) ?? this.ajv.compile(this.standalone(schema, isPartial));
    this.validators.set(key, validate);
    if (validate(value)) return [];
    return (validate.errors ?? []).map(
      ({ instancePath, message = '', params }) => `${instancePath} ${message} ${JSON.stringify(params)}`,
    );
  }

  /** As JSON Schema, with only the definitions that it reaches. */
  private standalone(schema: unknown, isPartial: boolean): object {
    const definitions: Record<string, unknown> = {};
    const convert = (node: unknown): unknown => {
      if (!isObject(node)) return node;
      if (typeof node.$ref === 'string') {
        const name = node.$ref.replaceAll(/\W/g, '_');
        if (!(name in definitions)) {
          definitions[name] = {};
          definitions[name] = convert(this.resolved(node));
        }
        return { $ref: `#/definitions/${name}` };
      }
      const { type, nullable, properties, required, items, allOf, anyOf, oneOf } = node;
      const needed = (required: unknown[]): unknown[] =>
        required.filter((name) => !isPartial && !this.leniency.optional?.includes(String(name)));
      const choices = anyOf ?? oneOf;
      return {
        ...Object.fromEntries(['enum', 'minimum', 'maximum'].map((word) => [word, node[word]])),
        ...(typeof type === 'string' && { type: nullable ? [type, 'null'] : type }),
        ...(Array.isArray(required) && { required: needed(required) }),
        ...(Array.isArray(allOf) && { allOf: allOf.map(convert) }),
        ...(Array.isArray(choices) && { anyOf: choices.map(convert) }),
        ...(isObject(items) && { items: convert(items) }),
        ...(isObject(properties) && {
          properties: Object.fromEntries(
            Object.entries(properties).map(([name, one]) => [name, convert(one)]),
          ),
          additionalProperties: Boolean(node.additionalProperties),
        }),
      };
    };
    return { allOf: [convert(schema ?? {})], definitions };
  }

  private at(...keys: string[]): unknown {
    return keys.reduce<unknown>(
      (node, key) => (isObject(node) ? this.resolved(node[key]) : undefined),
      this.root,
    );
  }

  private resolved(node: unknown): unknown {
    return isObject(node) && typeof node.$ref === 'string' ? this.at(...node.$ref.split('/').slice(1)) : node;
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}
