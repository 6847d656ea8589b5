import { z } from 'zod';
import type { Route } from './route.js';

/** A query holds only text. This gives numbers and booleans their type back, and leaves mistakes for the schema. */
export function fieldsOfQuery({ input }: Route, query: URLSearchParams): Record<string, unknown> {
  const shape: z.ZodRawShape = input.shape;
  return Object.fromEntries([...query].map(([name, text]) => [name, valueOf(shape[name], text)]));
}

function valueOf(schema: z.core.$ZodType | undefined, text: string): unknown {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault)
    return valueOf(schema.unwrap(), text);
  if (schema instanceof z.ZodNumber && /^-?\d+(\.\d+)?$/.test(text)) return Number(text);
  if (schema instanceof z.ZodBoolean && (text === 'true' || text === 'false')) return text === 'true';
  return text;
}
