import { PrecedentError } from '@precedent/contracts';
import type { GitRemote } from '@precedent/hosts';
import { GitFailure, inherit, type Environment } from '../git/run-git.js';
import type { Scratch } from '../git/object-store.js';

const PROXY = ['https_proxy', 'HTTPS_PROXY', 'all_proxy', 'ALL_PROXY', 'no_proxy', 'NO_PROXY'];

const CONFIG = [
  'http.followRedirects=false',
  // Ends a stalled transfer, even one whose parent was killed.
  'http.lowSpeedLimit=1',
  'http.lowSpeedTime=120',
  'protocol.version=2',
  // Objects always arrive as one pack, which can be moved whole.
  'fetch.unpackLimit=1',
  'gc.auto=0',
  'maintenance.auto=false',
];

/** The repository is there, but will not give this ref or commit. */
export class NotOffered extends PrecedentError {
  constructor(url: string) {
    super('not-found', `${url} no longer has a branch or commit that was asked for.`);
  }
}

/** The token goes only to the configured host, whatever address its adapter made up. */
export function checkRemote(remote: GitRemote, webUrl: string): GitRemote {
  const url = URL.parse(remote.url);
  const isPlain = url && /^https?:$/.test(url.protocol) && !/[@?#=\s]/.test(remote.url);
  if (isPlain && url.origin === URL.parse(webUrl)?.origin && !/[\r\n]/.test(remote.authorization)) {
    return remote;
  }
  throw new PrecedentError('invalid-input', `git may fetch only from a plain http(s) address on ${webUrl}.`);
}

/** Runs a git command that talks to `remote`. A `GitFailure` is a refusal that the remote does not explain. */
export async function askRemote(
  scratch: Scratch,
  remote: GitRemote,
  args: readonly string[],
  timeoutMs?: number,
): Promise<string> {
  try {
    // An empty home, since curl would otherwise read the user's .netrc.
    const env = { ...networkEnvironment(remote), HOME: scratch.dir };
    return (await scratch.git(args, { env, timeoutMs })).toString();
  } catch (error) {
    throw error instanceof GitFailure ? explain(error.reason, remote) : error;
  }
}

function networkEnvironment({ url, authorization }: GitRemote): Environment {
  const { env } = process;
  const config = [...CONFIG, `http.${url}.extraHeader=Authorization: ${authorization}`];
  return {
    ...inherit([...PROXY, 'GIT_SSL_CAPATH', 'SSL_CERT_DIR']),
    http_proxy: env.http_proxy ?? env.HTTP_PROXY,
    GIT_SSL_CAINFO: env.GIT_SSL_CAINFO ?? env.SSL_CERT_FILE ?? env.CURL_CA_BUNDLE,
    GIT_ALLOW_PROTOCOL: 'http:https',
    // What `-c` sets, without showing in a list of processes. GIT_CONFIG_COUNT would need git 2.31.
    GIT_CONFIG_PARAMETERS: config.map((entry) => `'${entry.replaceAll("'", `'\\''`)}'`).join(' '),
  };
}

export function explain(said: string, { url, authorization }: GitRemote): PrecedentError {
  const reason = secretsIn(authorization).reduce((text, secret) => text.replaceAll(secret, '***'), said);
  if (/couldn't find remote ref|not our ref|unadvertised object/.test(reason)) return new NotOffered(url);
  if (/could not read Username|Authentication failed|returned error: 40[13]/.test(reason)) {
    const message = `${url} refused the token. Check that it is valid, and may read the repository's code.`;
    return new PrecedentError('invalid-input', message);
  }
  if (/^repository .* not found|returned error: 410/.test(reason)) {
    return new PrecedentError('not-found', `${url} does not exist, or the bot may not see it.`);
  }
  if (/returned error: 30\d/.test(reason)) {
    const message = `${url} has moved, and redirects are not followed. Use its new address.`;
    return new PrecedentError('not-found', message);
  }
  if (/^unable to access|^remote error|early EOF|hung up/.test(reason)) {
    return new PrecedentError('unavailable', `git could not fetch ${url}: ${reason}`);
  }
  return new GitFailure(reason);
}

/** A server's words come back in git's errors, and may repeat what it was sent. */
function secretsIn(authorization: string): string[] {
  const credentials = authorization.replace(/^\S+ /, '');
  const decoded = /^basic /i.test(authorization) ? Buffer.from(credentials, 'base64').toString() : '';
  return [credentials, ...decoded.split(':')].filter((secret) => secret.length >= 8);
}
