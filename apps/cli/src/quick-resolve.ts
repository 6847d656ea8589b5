import type { ResolveFnOutput, ResolveHookSync } from 'node:module';

const RELATIVE_SCRIPT = /^\.\.?\/[\w./-]+\.js$/;

const folderOf = (url: string): string => url.slice(0, url.lastIndexOf('/'));

/**
 * For each import, Node looks at the disk and for the nearest package.json, which takes a quarter of a command's
 * start. The answer depends only on the folder, so this asks Node once for each.
 */
export function quickResolve(): ResolveHookSync {
  const moduleFolders = new Set<string>();
  const packages = new Map<string, ResolveFnOutput>();

  return (specifier, context, next) => {
    const { parentURL, conditions } = context;
    if (!parentURL?.startsWith('file:') || !conditions.includes('import')) return next(specifier, context);
    if (RELATIVE_SCRIPT.test(specifier)) {
      const url = new URL(specifier, parentURL).href;
      if (moduleFolders.has(folderOf(url))) return { url, format: 'module', shortCircuit: true };
      const resolved = next(specifier, context);
      if (resolved.url === url && resolved.format === 'module') moduleFolders.add(folderOf(url));
      return resolved;
    }
    const key = `${folderOf(parentURL)} ${specifier}`;
    const resolved = packages.get(key) ?? next(specifier, context);
    packages.set(key, resolved);
    return { ...resolved, shortCircuit: true };
  };
}
