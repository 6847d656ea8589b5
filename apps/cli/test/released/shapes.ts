import { z } from 'zod';

/**
 * A shape gives each path in a value its facts. One that starts with `+` is something that must go on being
 * there, such as a type or a choice. One that starts with `!` is a demand, and no new one may be made.
 */
export type Shape = Record<string, string[]>;

const DEMANDS = [
  ...['minLength', 'maxLength', 'minItems', 'maxItems', 'multipleOf'],
  ...['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum'],
];

/** Of a value that is read from a store or a caller. */
export const accepted = (name: string, schema: z.ZodType): Shape => shapeOf(name, schema, 'input');

/** Of a value that a program reads from us, down to `depth`. A field that it can count on must stay so. */
export const given = (name: string, schema: z.ZodType, depth: number): Shape =>
  shapeOf(name, schema, 'output', depth);

function shapeOf(name, schema, io, maxDepth = Infinity): Shape {
  const shape: Shape = {};
  const isRead = io === 'input';
  const visit = (node, path, depth, isRequired = false) => {
    const facts = [...(isRequired ? [isRead ? '!required' : '+required'] : []), ...factsOf(node, isRead)];
    shape[path] = [...new Set([...(shape[path] ?? []), ...facts])];
    for (const option of node.anyOf ?? node.oneOf ?? node.allOf ?? []) {
      if (!option.properties) visit(option, path, depth);
      else if (depth < maxDepth) visit(option, `${path}${tagOf(option)}`, depth);
    }
    for (const [at, item] of (node.prefixItems ?? []).entries()) visit(item, `${path}[${at}]`, depth);
    if (node.items) visit(node.items, `${path}[]`, depth);
    if (depth === maxDepth) return;
    if (node.additionalProperties) visit(node.additionalProperties, `${path}.*`, depth + 1);
    for (const [field, child] of Object.entries(node.properties ?? {}))
      visit(child, `${path}.${field}`, depth + 1, node.required?.includes(field));
  };
  visit(z.toJSONSchema(schema, { io, unrepresentable: 'any' }), `${name} `, 0);
  return shape;
}

function factsOf(node, isRead): string[] {
  const choices = node.enum ?? ('const' in node ? [node.const] : undefined);
  const kinds = choices?.map((choice) => `+=${choice}`) ?? [node.type ?? []].flat().map((type) => `+${type}`);
  if (!isRead) return kinds;
  const limits = DEMANDS.filter((key) => key in node && Math.abs(node[key]) !== Number.MAX_SAFE_INTEGER);
  return [
    ...kinds,
    ...('default' in node ? [`+default ${JSON.stringify(node.default)}`] : []),
    ...limits.map((key) => `!${key} ${node[key]}`),
    ...((node.format ?? node.pattern) ? [`!like ${node.format ?? node.pattern}`] : []),
    ...(node.additionalProperties === false ? ['!no other field'] : []),
  ];
}

/** Tells one object of a union from the others, whatever their order. */
function tagOf({ properties }): string {
  const tag = Object.values(properties).find((field) => 'const' in field);
  return tag ? `<${tag.const}>` : '';
}

/** Every way in which what fitted `released` may no longer fit. */
export function breaks(released: Shape, today: Shape): string[] {
  const lost = Object.entries(released).flatMap(([path, facts]) =>
    today[path]
      ? facts
          .filter((fact) => fact[0] === '+' && !today[path].includes(fact) && !isHostName(path, fact))
          .map((fact) => `${path} lost ${fact}`)
      : [`${path} is gone`],
  );
  const demanded = Object.entries(today).flatMap(([path, facts]) => {
    const isNewField = !released[path] && path.replace(/\.[^. ]+$/, '') in released;
    return facts
      .filter((fact) =>
        isNewField
          ? fact === '!required'
          : fact[0] === '!' && released[path]?.every((old) => !implies(old, fact)),
      )
      .map((fact) => `${path} gained ${fact}`);
  });
  return [...lost, ...demanded];
}

/** The hosts' registry, and not a schema, lists them. Its own test keeps their names. */
const isHostName = (path: string, fact: string): boolean =>
  /\.(host|hosts\[\]\.name)$/.test(path) && fact.startsWith('+=');

/** The same demand, or the same limit with more room. */
function implies(old: string, demand: string): boolean {
  const [[oldName, was], [name, now]] = [old.split(' '), demand.split(' ')];
  if (oldName === name && /max/i.test(name)) return Number(now) >= Number(was);
  if (oldName === name && /min/i.test(name)) return Number(now) <= Number(was);
  return old === demand;
}
