/** Drops the credentials, query and fragment, which may hold a secret and never identify a pull request. */
export function bareUrl(url: string): string {
  const { origin = '', pathname = '' } = URL.parse(url.trim()) ?? {};
  return origin + pathname;
}
