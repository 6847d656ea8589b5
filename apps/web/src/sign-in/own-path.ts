/** Where to go after signing in. Anybody can write that parameter, so it must lead to one of these pages. */
export function ownPath(next: string, origin: string): string {
  const url = URL.parse(next, origin);
  const isOwn =
    url?.origin === origin && /^\/(reviews|comparisons|memory|playbook|insights)(\/|$)/.test(url.pathname);
  return isOwn ? url.pathname + url.search : '/reviews';
}
