import { parse } from 'jsonc-parser';
import { z } from 'zod';
import type { Aliases, Manifest } from '../facts.js';

export type ManifestKind = 'package' | 'tsconfig' | 'go-mod' | 'cargo';

const text = z.string().optional().catch(undefined);

const PackageJson = z
  .object({
    name: text,
    source: text,
    types: text,
    module: text,
    main: text,
    exports: z.unknown(),
    imports: z.unknown(),
  })
  .partial();

const Tsconfig = z.object({
  extends: z.union([z.string(), z.array(z.string())]).catch([]),
  compilerOptions: z
    .object({ baseUrl: text, paths: z.record(z.string(), z.array(z.string())).optional().catch(undefined) })
    .catch({}),
});

export function manifestKindOf(name: string): ManifestKind | undefined {
  if (name === 'package.json') return 'package';
  if (name === 'go.mod') return 'go-mod';
  if (name === 'Cargo.toml') return 'cargo';
  return /^[tj]sconfig.*\.json$/.test(name) ? 'tsconfig' : undefined;
}

/** One that is malformed gives what can be made of it, which may be nothing. */
export function readManifest(kind: ManifestKind, written: string): Manifest {
  const is = 'manifest';
  if (kind === 'go-mod') return { is, name: /^module\s+"?([^\s"]+)/m.exec(written)?.[1] };
  if (kind === 'cargo') {
    const name = crateName(written, 'lib') ?? crateName(written, 'package');
    return { is, name: name?.replaceAll('-', '_') };
  }
  const json: unknown = parse(written, [], { allowTrailingComma: true });
  if (kind === 'tsconfig') {
    const { data } = Tsconfig.safeParse(json);
    const { baseUrl, paths } = data?.compilerOptions ?? {};
    return { is, extends: [data?.extends ?? []].flat(), baseUrl, paths: paths && Object.entries(paths) };
  }
  const { name, source, types, module, main, exports, imports } = PackageJson.safeParse(json).data ?? {};
  return {
    is,
    name,
    entries: [source, module, main, types].filter((entry) => entry !== undefined),
    exports: exports === undefined ? undefined : aliasesOf(exports),
    paths: imports === undefined ? undefined : aliasesOf(imports),
  };
}

function crateName(toml: string, table: string): string | undefined {
  const section = toml.split(/^(?=\[)/m).find((each) => each.startsWith(`[${table}]`));
  return /^name\s*=\s*["']([^"']+)/m.exec(section ?? '')?.[1];
}

function aliasesOf(map: unknown): Aliases {
  const subpaths = entriesOf(map).filter(([key]) => /^[.#]/.test(key));
  return subpaths.length === 0
    ? [['.', targetsOf(map)]]
    : subpaths.map(([key, value]) => [key, targetsOf(value)]);
}

/** Under every condition: which one a build uses is not known, but only sources tend to be committed. */
function targetsOf(value: unknown): string[] {
  return typeof value === 'string' ? [value] : entriesOf(value).flatMap(([, inner]) => targetsOf(inner));
}

function entriesOf(value: unknown): [string, unknown][] {
  return typeof value === 'object' && value !== null ? Object.entries(value) : [];
}
