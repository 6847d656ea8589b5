import { useSearchParams } from 'wouter';
import { navigate } from 'wouter/use-browser-location';

/** One parameter of the address, empty when absent. Setting it adds nothing to the browser's history. */
export function useParam(name: string): [string, (value: string) => void] {
  const [params] = useSearchParams();
  return [params.get(name) ?? '', (value) => setParams({ [name]: value })];
}

export function setParams(changes: Record<string, string>): void {
  const params = { ...Object.fromEntries(new URLSearchParams(location.search)), ...changes };
  navigate(withQuery(location.pathname, params), { replace: true });
}

/** Leaves out what is empty. */
export function withQuery(path: string, params: Record<string, string | undefined>): string {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) if (value) query.set(name, value);
  return query.size > 0 ? `${path}?${query.toString()}` : path;
}
