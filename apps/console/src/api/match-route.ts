import { addressOf, ROUTE_KEYS, type RouteKey } from '@precedent/api';

const PATTERNS = ROUTE_KEYS.map((key) => {
  const { method, path } = addressOf(key);
  const source = path.replaceAll('.', '\\.').replace(/\{(\w+)\}/g, '(?<$1>[^/]+)');
  return { key, method, pattern: new RegExp(`^${source}$`) };
});

/** The route that a request is for, and the fields in its path. */
export function matchRoute(
  method: string,
  path: string,
): { key: RouteKey; params: Record<string, string> } | undefined {
  const route = PATTERNS.find((one) => one.method === method && one.pattern.test(path));
  const fields = Object.entries(route?.pattern.exec(path)?.groups ?? {});
  const params = Object.fromEntries(fields.map(([name, text]) => [name, decodeURIComponent(text)]));
  return route && { key: route.key, params };
}
