/** Bounds the names that a cycle of re-exported namespaces can build. A shorter name only covers more. */
export const MAX_SEGMENTS = 8;

export function headOf(name: string): string {
  const dot = name.indexOf('.');
  return dot < 0 ? name : name.slice(0, dot);
}

export function qualify(outer: string, name: string): string {
  return outer === '' || name === '' ? outer + name : `${outer}.${name}`;
}

export function isWithin(name: string, outer: string): boolean {
  return (
    outer === '' || (name.startsWith(outer) && (name.length === outer.length || name[outer.length] === '.'))
  );
}

/** Whoever uses `cart` uses `cart.total`, and the other way round. */
export function overlaps(one: string, other: string): boolean {
  return isWithin(one, other) || isWithin(other, one);
}

/** `a.b` gives `a.b`, `a` and the empty name. */
export function prefixesOf(name: string, separator = '.'): string[] {
  const segments = name === '' ? [] : name.split(separator);
  return [...segments.map((_, at) => segments.slice(0, segments.length - at).join(separator)), ''];
}
