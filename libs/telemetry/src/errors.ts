// What a log may hold of an error. A library's message can quote whatever it was given: a file's name, its code.

const MAX_CAUSES = 3;
const FRAME = /^ {4}at (.*:\d+:\d+\)?)$/;
const TOKEN = /^[\w$.*>-]{1,200}$/;

/** The reasons that an operator can act on. Being a fixed list, they can be picked from any text. */
const KNOWN_REASONS = new RegExp(
  `\\b(?:${[
    'E(?:CONNREFUSED|CONNRESET|TIMEDOUT|NOTFOUND|AI_AGAIN|HOSTUNREACH|NOSPC|ROFS|ACCES|MFILE|NOMEM)',
    'WRONGPASS|NOAUTH|NOPERM|OOM',
    'timeout|timed out|connection refused|could not resolve host|certificate',
    'no responders|permissions violation|authorization violation|insufficient resources',
    'authentication failed|permission denied|no space left on device|read-only file system',
  ].join('|')})\\b`,
  'gi',
);

const fieldOf = (error: unknown, name: string): unknown =>
  typeof error === 'object' && error !== null ? Reflect.get(error, name) : undefined;

function textOf(error: unknown): string {
  const text = fieldOf(error, 'message') ?? error;
  return typeof text === 'string' ? text : '';
}

/** Our messages put what others wrote in double quotes, in brackets, or after a colon. */
function ownWords(message: string): string {
  return message.replace(/"(?:\\.|[^"\\])*"?/gs, '"…"').replace(/(?: \(|:\s|\n).*/s, ' …');
}

function tokenOf(error: unknown, name: string): string | number | undefined {
  const value = fieldOf(error, name);
  return typeof value === 'number' || (typeof value === 'string' && TOKEN.test(value)) ? value : undefined;
}

/** A stack starts with the message, whose lines may look like frames themselves. */
function framesOf(error: unknown): string[] | undefined {
  const stack = fieldOf(error, 'stack');
  if (typeof stack !== 'string') return undefined;
  const lines = stack.replace(textOf(error), '').split('\n');
  return lines.flatMap((line) => FRAME.exec(line)?.[1] ?? []);
}

function describe(error: unknown, messageOf: (error: unknown) => string | undefined, depth = 0): object {
  const reasons = new Set(textOf(error).toLowerCase().match(KNOWN_REASONS));
  const cause = fieldOf(error, 'cause');
  return {
    name: tokenOf(error, 'name') ?? typeof error,
    code: tokenOf(error, 'code'),
    // Of NATS, which names the one that it refused.
    subject: tokenOf(error, 'subject'),
    message: messageOf(error),
    reasons: reasons.size > 0 ? [...reasons] : undefined,
    stack: framesOf(error),
    cause: cause !== undefined && depth < MAX_CAUSES ? describe(cause, messageOf, depth + 1) : undefined,
  };
}

/** Its kind, code and frames, and of its message only what Precedent itself wrote. */
export function describeError(error: unknown): object {
  return describe(error, (one) =>
    fieldOf(one, 'name') === 'PrecedentError' ? ownWords(textOf(one)) : undefined,
  );
}

/** With its whole message. Only for work that is never given a change, such as connecting or downloading. */
export function describeSetupError(error: unknown): object {
  return describe(error, textOf);
}
