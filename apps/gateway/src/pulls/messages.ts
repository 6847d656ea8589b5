import type { BotCommand } from '@precedent/contracts';
import type { Account } from '@precedent/hosts';

export interface Message {
  /** Undefined when the bot is not addressed at all. */
  readonly command: BotCommand | undefined;
  /** What follows the command, or else all that the writer said. Quotations are left out. */
  readonly text: string;
}

const COMMANDS = ['review', 'learn', 'remember', 'accept', 'reject'] as const;
const CODE = /^(`{3,}|~{3,})[^]*?(?:^\1|(?![^]))|`[^`\n]*`|<!--[^]*?-->/gm;

/** The bot answers to `@precedent` and to its account's name, but not inside a quotation or code. */
export function readMessage(body: string, self: Account | undefined): Message {
  const own = body
    .replace(/\r\n?/g, '\n')
    .replace(/^ {0,3}>.*\n?/gm, '')
    .trim();
  const prose = own.replace(CODE, (code) => '\0'.repeat(code.length));
  const names = ['precedent', ...(self ? [self.login.replace(/\[bot]$/, ''), self.id] : [])].filter((name) =>
    /\D/.test(name),
  );
  const mention = String.raw`(?<![\w/@\\])@(?:${names.map((name) => RegExp.escape(name)).join('|')})(?:\[bot])?(?![\w/-])`;
  const match = new RegExp(
    String.raw`${mention}[\s,:]*(?:(?:please\s+)?(${COMMANDS.join('|')})(?![\w-])[\s,:]*)?`,
    'i',
  ).exec(prose);
  if (!match) return { command: undefined, text: own };
  const command = COMMANDS.find((word) => word === match[1]?.toLowerCase());
  const isQuestion = command === 'remember' && own.endsWith('?');
  return command && !isQuestion
    ? { command, text: own.slice(match.index + match[0].length).trim() }
    : { command: 'ask', text: own };
}
