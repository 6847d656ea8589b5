import picomatch from 'picomatch';

/**
 * Matches paths as people expect from `.gitignore`: a pattern with no inner slash applies at any depth,
 * a folder covers all that is in it, and a later `!pattern` takes a path back.
 */
export function pathMatcher(patterns: readonly string[]): (path: string) => boolean {
  const rules = patterns.map((pattern) => {
    const negated = pattern.startsWith('!');
    return { negated, matches: picomatch(globsFor(pattern.slice(negated ? 1 : 0)), { dot: true }) };
  });
  return (path) => rules.findLast((rule) => rule.matches(path))?.negated === false;
}

/** Tells the files that a memory's path holds for. It is read as it is too, since a folder's name may look like a glob. */
export function coveredBy(pattern: string): (path: string) => boolean {
  const [folder, matches] = [pattern.replace(/\/?$/, '/'), pathMatcher([pattern])];
  return (path) => `${path}/`.startsWith(folder) || matches(path);
}

export function pathCovers(pattern: string, path: string): boolean {
  return coveredBy(pattern)(path);
}

function globsFor(pattern: string): string[] {
  const name = pattern.replace(/\/$/, '');
  const glob = name.includes('/') ? name.replace(/^\.?\//, '') : `**/${name}`;
  return pattern.endsWith('/') ? [`${glob}/**/*`] : [glob, `${glob}/**`];
}
