import { execFile } from 'node:child_process';
import type { IncomingMessage, ServerResponse } from 'node:http';

/** The user and password of Basic authentication, or two empty strings. */
export function basicCredentials(authorization = ''): [string, string] {
  const pair = Buffer.from(/^Basic (.+)/.exec(authorization)?.[1] ?? '', 'base64').toString();
  const [, user = '', password = ''] = /^(.*?):(.*)$/.exec(pair) ?? [];
  return [user, password];
}

/** Answers a fetch with git's own server. */
export async function serveGit(
  root: string,
  request: { readonly message: IncomingMessage; readonly url: URL; readonly body: Buffer },
  response: ServerResponse,
): Promise<void> {
  const { message, url, body } = request;
  const env = {
    PATH: process.env.PATH,
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_PROJECT_ROOT: root,
    GIT_HTTP_EXPORT_ALL: '1',
    GIT_PROTOCOL: String(message.headers['git-protocol'] ?? ''),
    REQUEST_METHOD: message.method,
    PATH_INFO: url.pathname,
    QUERY_STRING: url.search.slice(1),
    CONTENT_TYPE: message.headers['content-type'],
    CONTENT_LENGTH: String(body.length),
    HTTP_CONTENT_ENCODING: message.headers['content-encoding'],
  };
  // A refusal, such as of an unknown commit, is part of the output, so the exit status does not matter.
  const output = await new Promise<Buffer>((resolve) => {
    const options = { env, encoding: 'buffer', maxBuffer: Infinity } as const;
    execFile('git', ['http-backend'], options, (_error, stdout) => {
      resolve(stdout);
    })
      .stdin?.on('error', () => undefined)
      .end(body);
  });

  const split = output.indexOf('\r\n\r\n');
  const lines = output.toString('latin1', 0, split).matchAll(/^([\w-]+): (.*)$/gm);
  const { Status: status = '200', ...headers } = Object.fromEntries(
    lines.map(([, name = '', value = '']) => [name, value] as const),
  );
  response.writeHead(Number.parseInt(status, 10), headers).end(output.subarray(split + 4));
}
