import { z } from 'zod';

const Grantee = z
  .string()
  .transform((text) => /^(sub|email|group):\s*(.+)$/.exec(text)?.slice(1))
  .pipe(z.tuple([z.enum(['sub', 'email', 'group']), z.string()]))
  .transform(([claim, value]) => ({ claim, value: claim === 'email' ? value.toLowerCase() : value }))
  .refine(({ claim, value }) => (claim === 'email' ? /^(\*|[^*@\s]+)@[^*@\s]+$/ : /^[^*]+$/).test(value));

/** A scope, a prefix that ends in `/*`, or `*` for every scope. A hosted repository's is in lower case. */
export const ScopePattern = z
  .string()
  .trim()
  .max(300)
  .regex(/^(?!.*:\/\/)(\*|[^*]*[^*/]|[^*]+\/\*)$/)
  .transform((text) =>
    /^[^/]+\/[^/]+\/./.test(text) && !text.startsWith('local/') ? text.toLowerCase() : text,
  );

const Rule = z.object({
  role: z.enum(['viewer', 'reviewer', 'operator']),
  who: z.array(Grantee).min(1),
  scopes: z.array(ScopePattern).min(1),
});
export type AccessRule = z.infer<typeof Rule>;

/** Rules such as `reviewer group:backend in github.com/acme/*`, one to a line or parted by semicolons. */
export const AccessRules = z.string().transform((text, context) =>
  partsOf(text, /[;\n]/).map((line) => {
    const [, role, who = '', scopes = ''] = /^(\S+)\s+(.+)\sin\s+(.+)$/.exec(line) ?? [];
    const rule = Rule.safeParse({ role, who: partsOf(who, /,/), scopes: partsOf(scopes, /,/) }).data;
    if (rule) return rule;
    const form = 'ROLE sub:ID|email:ADDRESS|group:NAME in SCOPE, as "viewer email:*@example.com in *"';
    context.addIssue({ code: 'custom', message: `${JSON.stringify(line)} must read ${form}` });
    return z.NEVER;
  }),
);

function partsOf(text: string, separator: RegExp): string[] {
  return text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);
}
