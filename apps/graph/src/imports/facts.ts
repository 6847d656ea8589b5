import { z } from 'zod';

/**
 * `binds` gives the importing file a name, `passes` hands one on to that file's importers, and `loads` only runs
 * the other file.
 */
export const Role = z.enum(['binds', 'passes', 'both', 'loads']);
export type Role = z.infer<typeof Role>;

/** Names are dotted in every language, and the empty one is a whole module: `import * as a` takes '' as 'a'. */
export const Import = z.object({
  from: z.string(),
  name: z.string(),
  as: z.string(),
  role: Role,
  line: z.int(),
  /** C#'s `global using`. */
  everywhere: z.boolean().optional(),
});
export type Import = z.infer<typeof Import>;

/** A top-level statement. One with no names runs when its file is loaded. */
export const Part = z.object({
  names: z.array(z.string()),
  /** The names that it mentions, joined by spaces, since most are never looked at. */
  uses: z.string(),
  /** Of its code, without comments and layout. */
  digest: z.string(),
  /** The package or namespace that it is declared in. */
  scope: z.string().optional(),
});
export type Part = z.infer<typeof Part>;

export const ModuleFacts = z.object({
  is: z.literal('module'),
  digest: z.string(),
  imports: z.array(Import),
  parts: z.array(Part),
  /** Absent where every name can be imported. */
  exports: z.array(z.string()).optional(),
});
export type ModuleFacts = z.infer<typeof ModuleFacts>;

/** Patterns with at most one `*`, each with its targets in the order to try them. */
export const Aliases = z.array(z.tuple([z.string(), z.array(z.string())]));
export type Aliases = z.infer<typeof Aliases>;

/** What resolution needs of a package.json, tsconfig.json, go.mod or Cargo.toml. */
export const Manifest = z.object({
  is: z.literal('manifest'),
  name: z.string().optional(),
  entries: z.array(z.string()).optional(),
  exports: Aliases.optional(),
  paths: Aliases.optional(),
  extends: z.array(z.string()).optional(),
  baseUrl: z.string().optional(),
});
export type Manifest = z.infer<typeof Manifest>;

/** All that is kept of one blob. It depends on no other file, so it holds for every commit that has the blob. */
export const Facts = z.discriminatedUnion('is', [
  ModuleFacts,
  Manifest,
  z.object({ is: z.literal('unread'), ignored: z.boolean().optional() }),
]);
export type Facts = z.infer<typeof Facts>;

export function usesOf({ uses }: Part): string[] {
  return uses === '' ? [] : uses.split(' ');
}
