/** Fields that hold one of a few fixed words. */
const FIXED: ReadonlySet<string> = new Set(['kind', 'status', 'action', 'reach', 'category', 'source']);

/** Passes every text in a JSON value through `rewrite`, with its field's name, so that none is missed. */
export function rewriteTexts(
  value: unknown,
  rewrite: (text: string, field: string) => string | undefined,
  field = '',
): unknown {
  if (typeof value === 'string') return FIXED.has(field) ? value : rewrite(value, field);
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map((item: unknown) => rewriteTexts(item, rewrite, field));
  return Object.fromEntries(
    Object.entries(value).map(([name, inner]) => [name, rewriteTexts(inner, rewrite, name)]),
  );
}
