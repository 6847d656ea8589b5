import { textsIn, type Block } from './block-kit.js';

const ESCAPES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
const TYPED =
  /(<@[A-Z0-9]+>)|(https?:\/\/[^\s<>`'"]*[^\s<>`'".,:;!?)])|(\b[a-z]+\.(?:com|id|io|name)\b)|[&<>]/g;

/** Any markup but a link or a date: a mention of a person, a group or a channel. */
const MARKED_PING = /<(?:@|!(?!date\^))[^>]*>/;
const BARE_PING = /(?<!\w)@(?:channel|here|everyone)\b/;

/** A message as Slack passes it on. It links addresses and what looks like a domain, in code too. */
export function encodeTyped(typed: string): string {
  return typed.replace(TYPED, (found, mention?: string, url?: string, domain?: string) => {
    if (url) return `<${url.replaceAll('&', '&amp;')}>`;
    return mention ?? (domain ? `<http://${domain}|${domain}>` : (ESCAPES[found] ?? found));
  });
}

/** What in a message would notify somebody. A bare name does so only where Slack is let to parse it. */
export function pingsIn(text: string, linksNames: boolean, blocks: readonly Block[]): string[] {
  const marked = blocks.flatMap(textsIn).filter((each) => each.type === 'mrkdwn');
  return [{ text, verbatim: !linksNames }, ...marked].flatMap(
    (each) => (MARKED_PING.exec(each.text) ?? (each.verbatim ? null : BARE_PING.exec(each.text)))?.[0] ?? [],
  );
}
