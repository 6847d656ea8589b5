/** Hosts ignore case in a login, and people write one with or without its `@`. */
export function nameKey(name: string): string {
  return name.trim().replace(/^@/, '').normalize('NFKC').toLowerCase();
}

export function isSamePerson(one: string | undefined, other: string | undefined): boolean {
  return one !== undefined && other !== undefined && nameKey(one) === nameKey(other);
}
