import type { Wording } from './wording.js';

/** Only classes so narrow that two findings of one class, on one line, are one vulnerability. */
const WEAKNESSES: Readonly<Record<string, RegExp>> = {
  'SQL injection': /\bsqli\b|(?<!no)sql\b.{0,30}\binject|\binject.{0,30}\bsql\b/i,
  'NoSQL injection': /\b(nosql|mongo\w*|operator) injection/i,
  'command injection': /\b(shell|command)\b.{0,20}\binject|\binject.{0,30}\b(shell|commands?)\b/i,
  'argument injection': /\b(argument|option|flag) injection/i,
  'code injection': /\b(code|eval) injection/i,
  'template injection': /\btemplate injection|\bssti\b/i,
  'header injection': /\b(header|crlf) injection|response splitting/i,
  'log injection': /\blog (injection|forging)/i,
  'LDAP injection': /\bldap injection/i,
  'path traversal': /\b(path|directory) traversal|\bzip.?slip\b/i,
  'cross-site scripting': /\bxss\b|cross.site scripting|\b(html|script) injection/i,
  'cross-site request forgery': /\b[cx]srf\b|cross.site request/i,
  'server-side request forgery': /\bssrf\b|server.side request/i,
  'open redirect': /\b(open|unvalidated) redirect/i,
  'XML external entities': /\bxxe\b|external entit/i,
  'unsafe deserialization':
    /\b(unsafe|insecure|untrusted)\b.{0,30}deseriali[sz]|deseriali[sz].{0,30}\buntrusted/i,
  'prototype pollution': /prototype pollution/i,
  'regular expression denial of service': /\bredos\b|catastrophic backtracking/i,
  'unverified certificate': /\b(tls|ssl|cert\w*)\b.{0,30}\b(verif|validat)|\bunverified (tls|ssl|cert)/i,
  'weak hash': /\b(weak|broken|insecure) (password )?hash|\b(md5|sha-?1)\b/i,
  'weak randomness': /\b(weak|insecure|predictable) random/i,
  'timing attack': /\btiming (attack|leak|side)|constant.time/i,
  'insecure direct object reference': /\bidor\b|direct object reference/i,
  'mass assignment': /mass.assignment/i,
  'buffer overflow': /\bbuffer over(flow|run)/i,
};

/** The classes that its title names or, if that names none, its impact. */
export function weaknessesOf({ title, impact }: Wording): Set<string> {
  const named = namedIn(title);
  return named.size > 0 ? named : namedIn(impact);
}

function namedIn(text: string): Set<string> {
  return new Set(Object.entries(WEAKNESSES).flatMap(([name, pattern]) => (pattern.test(text) ? name : [])));
}
