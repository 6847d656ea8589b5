const BASE = 'http://console.invalid';

/** Where to go after signing in: one of our own pages, whatever was asked for. */
export function nextPage(asked: unknown): string {
  const url = typeof asked === 'string' && asked.length <= 1000 ? URL.parse(asked, BASE) : null;
  // `/.//host` is ours when it is read, and somebody else's once it is written out.
  const isOurs = url?.origin === BASE && !/^\/(\/|auth\b|api\b)/i.test(url.pathname);
  return isOurs ? url.pathname + url.search + url.hash : '/';
}
