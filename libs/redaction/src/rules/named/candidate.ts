import type { Span } from '../../secret.js';
import type { Link } from '../../values/judge.js';
import type { Role } from '../../values/names.js';
import type { Value } from '../../values/read-value.js';

export interface Name extends Span {
  text: string;
  role: Role;
}

/** A literal that may be a name's value. */
export interface Candidate {
  value: Value;
  link: Link;
}

export const direct = (...values: (Value | undefined)[]): Candidate[] => linked('direct', values);
export const near = (...values: (Value | undefined)[]): Candidate[] => linked('near', values);
export const loose = (...values: (Value | undefined)[]): Candidate[] => linked('loose', values);

function linked(link: Link, values: readonly (Value | undefined)[]): Candidate[] {
  return values.flatMap((value) => (value ? [{ value, link }] : []));
}
