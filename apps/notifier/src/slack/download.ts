import { snippetTooLarge } from '@precedent/change';
import { LIMITS, PrecedentError, type SlackFile } from '@precedent/contracts';

const FILE_HOST = 'https://files.slack.com';
const TIMEOUT_MS = 30_000;

/** A message can name any address as a file's, and the token must go to Slack alone. */
export function isSlackFile(url: string, apiUrl: string): boolean {
  const address = URL.parse(url);
  if (!address || address.username || address.password) return false;
  return [FILE_HOST, new URL(apiUrl).origin].includes(address.origin);
}

export async function download(file: SlackFile, apiUrl: string, token: string): Promise<Uint8Array> {
  const { url, size, mimetype, filetype } = file;
  if ((size ?? 0) > LIMITS.snippetBytes) throw snippetTooLarge();
  if (!url || !isSlackFile(url, apiUrl))
    throw new PrecedentError(
      'invalid-input',
      'That file is not kept in Slack. Paste the code, or upload it.',
    );

  const response = await fetch(url, {
    headers: { authorization: `Bearer ${token}` },
    redirect: 'manual',
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(() => undefined);
  if (!response || response.status === 429 || response.status >= 500) {
    await response?.body?.cancel();
    throw new PrecedentError('unavailable', 'Slack did not send the file.');
  }

  // Without the scope, Slack answers 200 with its login page.
  const isPage = response.headers.get('content-type')?.startsWith('text/html') ?? false;
  const mayBePage = mimetype === 'text/html' || filetype === 'html';
  if (response.status === 200 && (!isPage || mayBePage)) {
    const bytes = await bodyOf(response);
    if (!isPage || bytes.length === size) return bytes;
  } else await response.body?.cancel();
  throw new PrecedentError(
    'invalid-input',
    'Slack would not let me read that file. Paste the code, or ask the operator to give the app the files:read scope.',
  );
}

async function bodyOf({ body }: Response): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  const stream: AsyncIterable<Uint8Array> | never[] = body ?? [];
  for await (const chunk of stream) {
    length += chunk.length;
    if (length > LIMITS.snippetBytes) throw snippetTooLarge();
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
