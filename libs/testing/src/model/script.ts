/** One request, as a script sees it, whichever API it came by. */
export interface ModelCall {
  readonly system: string;
  /** The first user message. */
  readonly prompt: string;
  /** Every tool result so far. */
  readonly toolResults: readonly string[];
  readonly mayUseTools: boolean;
  readonly body: unknown;
}

export interface ToolUse {
  readonly name: string;
  readonly input: object;
}

export interface Tokens {
  readonly input: number;
  readonly output: number;
  readonly cacheRead?: number;
}

export interface Speech {
  /** Written as JSON, unless it is text already. */
  readonly answer?: unknown;
  readonly tools?: readonly ToolUse[];
  readonly thinking?: string;
  /** In the words of the API in use, such as `max_tokens` or `length`. */
  readonly stop?: string;
  readonly refusalCategory?: string;
  /** By default, one input token for each four characters of the request. */
  readonly tokens?: Tokens;
  /** How the stream dies halfway: the socket is cut, the body just ends, or an error event comes. */
  readonly breaks?: 'socket' | 'silence' | 'error';
}

export interface HttpError {
  readonly status: number;
  readonly message?: string;
  readonly code?: string;
  readonly headers?: Readonly<Record<string, string>>;
}

export type Reply = Speech | HttpError;
export type Script = (call: ModelCall) => Reply | Promise<Reply>;

/** As an honest server counts. A smaller count may be taken for a prompt that was cut. */
export function tokensOf({ body }: ModelCall): Tokens {
  return { input: Math.ceil(JSON.stringify(body).length / 4), output: 100 };
}

/** In small pieces, so that a client must join them, and must cope with a cut inside an escape. */
export function piecesOf(answer: unknown): string[] {
  const text = typeof answer === 'string' || answer === undefined ? answer : JSON.stringify(answer);
  return text?.match(/[^]{1,40}/gu) ?? [];
}

/** Gives these replies in turn, and the last one from then on. */
export function inTurn(...replies: [Reply, ...Reply[]]): Script {
  let next = 0;
  return () => replies[Math.min(next++, replies.length - 1)] ?? replies[0];
}

export interface Api {
  /** Throws where the real API would answer 400. */
  read(body: unknown): ModelCall;
  /** Server-sent events, each ready to write. */
  stream(speech: Speech, tokens: Tokens): string[];
  errorBody(error: HttpError): object;
  readonly errorEvent: string;
}
