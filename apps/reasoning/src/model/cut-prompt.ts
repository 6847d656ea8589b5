import type { ModelRequest, Tokens, Turn } from './model.js';

// A server that cuts a prompt to fit its context window says nothing, but it counts only the tokens that it kept.

/** What a tokenizer splits text into before it splits further: words, short numbers and runs of signs. */
const PIECE = /[^\s\p{L}\p{N}]?(?:[a-z]{1,16}|[\p{L}\p{M}]{1,5})|\p{N}{1,3}|[^\s\p{L}\p{N}]+/giu;

/** Tokenizers get 3 to 4 characters of a prompt into a token. One that got more than `utmost` is not known. */
const CHARACTERS_PER_TOKEN = { usual: 4.2, utmost: 6 };
/** A tokenizer may join a few pieces into one token. */
const TOKENS_PER_PIECE = { usual: 1, utmost: 0.75 };
/** No context window is under 2,048 tokens, and a cut keeps about half of one or more. A lower count is made up or partial. */
const LEAST_CUT_TOKENS = 1020;
/** A shortfall of no more than this proves nothing. */
const SLACK_TOKENS = 64;
/** A server puts its own words around the tools' descriptions. */
const TOOL_PREAMBLE_TOKENS = 600;

export interface CountedRound {
  readonly request: ModelRequest;
  readonly counted: number;
}

/** What the same server counted before. */
interface EarlierCounts {
  /** For a round of this conversation. */
  readonly earlierRound?: CountedRound;
  /** For the last prompt that it was seen to cut. */
  readonly cutTo?: number;
}

/** Zero where the server does not count. */
export function promptTokens(tokens: Tokens | undefined): number {
  return tokens ? tokens.input + tokens.cacheRead + tokens.cacheWrite : 0;
}

/** Whether `counted` is too few tokens for all of the request to have been read. */
export function isPromptCut(request: ModelRequest, counted: number, earlier: EarlierCounts = {}): boolean {
  if (counted < LEAST_CUT_TOKENS) return false;
  if (counted === earlier.cutTo) return true;
  // The tools and the answer's schema are left out, since some servers do not show them to the model.
  const text = `${request.system}\n${textOfTurns(request.turns)}`;
  const most = counted + SLACK_TOKENS + roundingOf(counted);
  if (isWindowSize(counted) && most < leastTokens(text, 'usual')) return true;

  const isConstant = counted === earlier.earlierRound?.counted;
  if (isConstant || fitsLastTurnAlone(request, most)) return false;
  return most < Math.max(leastTokens(text, 'utmost'), leastAfter(earlier.earlierRound, request));
}

function roundingOf(counted: number): number {
  return [1000, 100].find((step) => counted % step === 0) ?? 0;
}

/** Some servers do not count what they had cached. One that drops messages still counts the system prompt. */
function fitsLastTurnAlone({ system, turns }: ModelRequest, tokens: number): boolean {
  const last = textOfTurns(turns.slice(-1));
  return leastTokens(last, 'utmost') <= tokens && tokens < leastTokens(`${system}\n${last}`, 'usual');
}

/** A server may drop whole messages, the code among them. The count then fails to grow with the conversation. */
function leastAfter(previous: CountedRound | undefined, request: ModelRequest): number {
  if (!previous) return 0;
  const added = leastTokens(textOfTurns(request.turns.slice(previous.request.turns.length)), 'utmost');
  const toolsWithdrawn = previous.request.mayUseTools && !request.mayUseTools;
  const withdrawn = toolsWithdrawn ? JSON.stringify(request.tools).length / 2 + TOOL_PREAMBLE_TOKENS : 0;
  return previous.counted + added - withdrawn;
}

/** A cut prompt fills the window, or half of it, to within a few tokens, and windows have round sizes. */
function isWindowSize(counted: number): boolean {
  return [1000, 1024].some((step) => Math.abs(counted - Math.round(counted / step) * step) <= 4);
}

function leastTokens(text: string, density: 'usual' | 'utmost'): number {
  const pieces = text.match(PIECE)?.length ?? 0;
  return Math.min(pieces * TOKENS_PER_PIECE[density], text.length / CHARACTERS_PER_TOKEN[density]);
}

function textOfTurns(turns: readonly Turn[]): string {
  return turns
    .flatMap((turn) => {
      if (turn.role === 'tools') return turn.results.map(({ text }) => text);
      // The model's own turns are left out, since servers drop the thoughts in them.
      return turn.role === 'user' ? turn.text : [];
    })
    .join('\n');
}
