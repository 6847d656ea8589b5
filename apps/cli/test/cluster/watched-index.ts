import { hash } from 'node:crypto';
import { termsOf } from '@precedent/search-index';
import { findOwnServer, QDRANT, recordSkip, WatchedQdrant } from '@precedent/testing';
import { stemmer } from 'stemmer';

/** Qdrant, behind a proxy that notes all that it is sent: also what is searched for, or later deleted. */
export async function startWatchedIndex() {
  const source = await findOwnServer(QDRANT, process.env);
  if ('missing' in source) return recordSkip('the search of Qdrant for secrets', source.missing, process.env);
  const server = await source.start();
  const proxy = new WatchedQdrant(server.url, undefined, undefined);
  await proxy.start();
  return {
    url: proxy.url,
    /** A word reaches Qdrant as the number of its stem, so those of `sought` are spelled out where theirs was sent. */
    text(sought: string[]) {
      const sent = JSON.stringify(proxy.calls);
      const numbers = new Set(sent.match(/(?<="indices":\[)[^\]]+/g).flatMap((list) => list.split(',')));
      const numberOf = (word) => String(hash('sha256', stemmer(termsOf(word)[0]), 'buffer').readUInt32BE());
      return [sent, ...sought.filter((word) => numbers.has(numberOf(word)))].join('\n');
    },
    close: () => Promise.all([proxy.stop(), server.stop()]),
  };
}
