// Stands between Gitea and a reviewer. It times every request to Gitea, and holds webhooks until they are wanted.
import { createServer, request as forward } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { listenOnLoopback } from '@precedent/testing';

export async function startWiretap(giteaUrl) {
  const [requests, webhooks] = [[], []];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    const [start, body] = [performance.now(), await buffer(request)];
    if (url === '/webhook') {
      const signed = Object.entries(headers).filter(([name]) => /^(x-|content-type)/.test(name));
      webhooks.push({ headers: signed, body, event: JSON.parse(body) });
      return response.end();
    }
    const entry = { method, url, body: body.toString(), start };
    requests.push(entry);
    response.on('close', () => (entry.end = performance.now()));
    forward(giteaUrl + url, { method, headers }, (reply) => {
      entry.status = reply.statusCode;
      reply.pipe(response.writeHead(reply.statusCode, reply.headers));
    })
      .on('error', () => response.destroy())
      .end(body);
  });
  const url = `http://127.0.0.1:${await listenOnLoopback(server)}`;
  return { url, requests, webhooks, [Symbol.dispose]: () => server.close().closeAllConnections() };
}

/** For how long at least one of these requests was waiting for its answer. */
export function timeWaiting(requests) {
  let [total, until] = [0, 0];
  for (const { start, end } of requests.toSorted((a, b) => a.start - b.start)) {
    total += Math.max(0, end - Math.max(start, until));
    until = Math.max(until, end);
  }
  return total;
}
