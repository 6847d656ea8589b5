import { isLanguage } from '@precedent/change';

interface CodeBlock {
  readonly code: string;
  readonly language?: string;
}

export interface DecodedMessage {
  readonly prose: string;
  readonly mentions: string[];
  readonly links: string[];
  readonly codeBlocks: CodeBlock[];
}

/** Slack escapes every other angle bracket, so these are always its own. */
const MARKUP = /<([^<>|]*)(?:\|([^<>]*))?>/g;
const MENTION = /<@([A-Z][A-Z0-9]{1,31})(?:\|[^<>]*)?>/g;
/** As Slack marks one up, or as it stands in a message that an app posted. */
const LINK = /<(https?:\/\/[^<>|]+)(?:\|[^<>]*)?>|<[^<>]*>|(https?:\/\/[^\s<>`]*[^\s<>`.,;:!?)*_~'"])/g;
/** Code may end in a backtick or two. Three more open the next block. */
const CODE_BLOCK = /```([^]*?)```(?!``?(?!`))/;
const ENTITIES: Readonly<Record<string, string>> = { '&amp;': '&', '&lt;': '<', '&gt;': '>' };

/** Gives back what a person typed, from a message's `text`. Nothing is redacted yet. */
export function decodeMessage(text: string, botUser?: string): DecodedMessage {
  const parts = text.split(CODE_BLOCK);
  const outside = parts.filter((_, at) => at % 2 === 0).join('\n');
  const inside = parts.filter((part, at) => at % 2 === 1 && part.trim() !== '');
  const withoutBot = outside.replace(MENTION, (mention, user) => (user === botUser ? '' : mention));
  const links = Array.from(outside.matchAll(LINK), ([, marked, bare]) => unescaped(marked ?? bare ?? ''));
  return {
    prose: unescaped(withoutBot.replace(MARKUP, asProse)).trim(),
    mentions: distinct(Array.from(text.matchAll(MENTION), ([, user = '']) => user)),
    links: distinct(links),
    codeBlocks: inside.map((block) => codeBlock(unescaped(block.replace(MARKUP, asTyped)))),
  };
}

/** Slack links whatever looks like an address, in code too: `user.id` arrives as `<http://user.id|user.id>`. */
function asTyped(_: string, target: string, label?: string): string {
  if (target.startsWith('!')) return label ?? `@${target.slice(1)}`;
  if (/^[@#]/.test(target)) return label ? target.charAt(0) + label : target;
  return label ?? target;
}

function asProse(markup: string, target: string, label?: string): string {
  const hidesAddress = label && /^https?:/.test(target) && !target.endsWith(label);
  return hidesAddress ? `${label} (${target})` : asTyped(markup, target, label);
}

function codeBlock(text: string): CodeBlock {
  const [fence = '', word = ''] = /^(\S+)[ \t]*\n/.exec(text) ?? [];
  return isLanguage(word)
    ? { code: text.slice(fence.length), language: word }
    : { code: text.replace(/^\n+/, '') };
}

function unescaped(text: string): string {
  return text.replace(/&(?:amp|lt|gt);/g, (entity) => ENTITIES[entity] ?? entity);
}

function distinct(texts: readonly string[]): string[] {
  return [...new Set(texts)].filter(Boolean);
}
