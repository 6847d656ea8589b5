import { printable } from '../printable.js';
import { passagesOf } from '../wording/passages.js';
import { webAddress } from '../wording/precedents.js';

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;' };
const ZERO_WIDTH = '\u200b';
const FENCE = '```';
const ADDRESS_LENGTH = 400;

/** Breaks the words that would ping a channel if Slack ever parsed them. */
export function withoutPings(text: string): string {
  return text.replace(/@(?=channel|here|everyone)/gi, `@${ZERO_WIDTH}`);
}

/** Untrusted text, in at most `room` characters once it is escaped. */
export function escaped(text: string, room: number): string {
  const whole = withoutPings(printable(text))
    .replace(/[&<>]/g, (mark) => ENTITIES[mark] ?? mark)
    .replace(/``(?=`)/g, `\`${ZERO_WIDTH}\`${ZERO_WIDTH}`);
  if (whole.length <= room) return whole;
  return `${whole.slice(0, Math.max(0, room - 1)).replace(/&\w*$|\p{Cs}$/u, '')}…`;
}

export function inline(text: string, room: number): string {
  return escaped(text.replace(/\s+/g, ' ').trim(), room);
}

export function codeSpan(text: string, room: number): string {
  return `\`${inline(text.replaceAll('`', "'"), room - 2)}\``;
}

export function codeBlock(code: string, room: number): string {
  return [FENCE, escaped(code, room - 2 * (FENCE.length + 1)), FENCE].join('\n');
}

/** A link if the address is plainly a web page. `room` is for the words alone. */
export function link(text: string, url: string | undefined, room: number): string {
  const address = webAddress(url)?.replace(/[|@]/g, encodeURIComponent).replaceAll('&', '&amp;');
  const label = inline(text, room);
  return address && label && address.length <= ADDRESS_LENGTH ? `<${address}|${label}>` : label;
}

/** A model's Markdown as mrkdwn, cut so that no code block is left open. */
export function prose(text: string, room: number): string {
  const parts: string[] = [];
  let left = room;
  for (const { kind, text: passage } of passagesOf(text)) {
    if (left < 20) return `${parts.join('\n')}\n…`;
    const part =
      kind === 'code'
        ? codeBlock(passage, left - 2)
        : escaped(passage.replace(/(?<=^|\s)\*\*(\w[^*`\n]*)\*\*/g, '*$1*'), left - 2);
    parts.push(part);
    left -= part.length + 1;
  }
  return parts.join('\n');
}

/** As many of the lines as fit under the heading, and a count of the rest. */
export function list(heading: string, lines: readonly string[], room: number): string {
  if (lines.length === 0) return '';
  const rest = (count: number): string => `\n…and ${count} more`;
  let text = heading;
  for (const [at, line] of lines.entries()) {
    const longer = `${text}\n• ${line}`;
    if (longer.length + rest(lines.length).length > room) return text + rest(lines.length - at);
    text = longer;
  }
  return text;
}
