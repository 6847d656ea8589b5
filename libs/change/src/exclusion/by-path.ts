import { pathMatcher } from '@precedent/config';
import type { Exclusion, RepoConfig } from '@precedent/contracts';
import { EXCLUSIONS } from './exclusions.js';

const LOCK_FILES = new Set([
  '.terraform.lock.hcl',
  'Berksfile.lock',
  'Brewfile.lock.json',
  'Cargo.lock',
  'Cartfile.resolved',
  'Chart.lock',
  'Gemfile.lock',
  'Gopkg.lock',
  'MODULE.bazel.lock',
  'Package.resolved',
  'Pipfile.lock',
  'Podfile.lock',
  'bun.lock',
  'bun.lockb',
  'cabal.project.freeze',
  'composer.lock',
  'conan.lock',
  'conda-lock.yml',
  'deno.lock',
  'flake.lock',
  'gems.locked',
  'glide.lock',
  'go.sum',
  'go.work.sum',
  'gradle.lockfile',
  'mix.lock',
  'npm-shrinkwrap.json',
  'package-lock.json',
  'packages.lock.json',
  'paket.lock',
  'pdm.lock',
  'pixi.lock',
  'pnpm-lock.yaml',
  'poetry.lock',
  'pubspec.lock',
  'pylock.toml',
  'rebar.lock',
  'renv.lock',
  'stack.yaml.lock',
  'uv.lock',
  'yarn.lock',
]);

/** Only what is seldom written by hand: `build/`, `dist/` and `external/` often are, and teams can ignore them. */
const PATTERNS: readonly (readonly [Exclusion, RegExp])[] = [
  [EXCLUSIONS.vendored, /(?:^|\/)(?:node_modules|bower_components|third[_-]party|_vendor|vendored)\//],
  // Deeper down, `vendor` is as likely to be a shop's own module about its vendors.
  [EXCLUSIONS.vendored, /^(?:vendor|Pods|Carthage\/Checkouts|\.yarn\/(?:releases|plugins|sdks))\//],
  [
    EXCLUSIONS.vendored,
    /(?:^|\/)(?:(?:assets|static|public)\/vendor|vendor\/(?:bundle|[a-z\d.-]+\.(?:com|org|io|in|net|dev)))\//,
  ],
  [EXCLUSIONS.sourceMap, /\.(?:[cm]?[jt]s|css)\.map$/],
  [EXCLUSIONS.minified, /\.min\.(?:[cm]?js|css)$/],
  [EXCLUSIONS.generated, /(?:^|\/)(?:__generated__\/|zz_generated[._][^/]*$|\.pnp\.(?:cjs|loader\.mjs)$)/],
  [
    EXCLUSIONS.generated,
    /(?:\.pb(?:\.gw)?\.(?:go|cc|h|swift|dart)|_pb2(?:_grpc)?\.pyi?|_pb\.(?:js|ts|d\.ts|rb))$/,
  ],
  [EXCLUSIONS.generated, /\.(?:generated\.\w+|[Dd]esigner\.(?:cs|vb)|g\.(?:cs|dart)|freezed\.dart)$/],
];

/** Compiled once for each config, not once for each of a change's files. */
const matchers = new WeakMap<readonly string[], (path: string) => boolean>();

/** The text of such a file must never reach a model. */
export function isIgnored(path: string | undefined, { ignore }: Pick<RepoConfig, 'ignore'>): boolean {
  const matches = matchers.get(ignore) ?? pathMatcher(ignore);
  matchers.set(ignore, matches);
  return path !== undefined && matches(path);
}

export function exclusionByPath(path: string, config: Pick<RepoConfig, 'ignore'>): Exclusion | undefined {
  if (isIgnored(path, config)) return EXCLUSIONS.ignored;
  if (LOCK_FILES.has(path.slice(path.lastIndexOf('/') + 1))) return EXCLUSIONS.lockFile;
  return PATTERNS.find(([, pattern]) => pattern.test(path))?.[0];
}
