import type { z } from 'zod';
import { cutAnswer, ModelFailure, refusal } from './failure.js';
import {
  textOf,
  toolCallsOf,
  type JsonSchema,
  type ToolCall,
  type ToolResult,
  type ToolSpec,
  type Turn,
} from './model.js';
import type { ModelSession } from './session.js';

export interface Toolbox {
  readonly specs: readonly ToolSpec[];
  run(calls: readonly ToolCall[]): Promise<ToolResult[]>;
}

export interface Question<T> {
  readonly system: string;
  readonly text: string;
  /** What the model is asked to write. */
  readonly schema: JsonSchema;
  /** What is accepted, which is more: not every server enforces a schema. */
  readonly answer: z.ZodType<T>;
  /** Without a toolbox, the question is one call. */
  readonly toolbox?: Toolbox;
  readonly toolRounds?: number;
}

const MALFORMED = "The model's answer was not in the requested form.";

/** Asks, runs the tools that the model calls for a bounded number of rounds, and returns its checked answer. */
export async function converse<T>(session: ModelSession, question: Question<T>): Promise<T> {
  const { system, schema, toolbox } = question;
  const turns: Turn[] = [{ role: 'user', text: question.text }];

  for (let roundsLeft = toolbox ? (question.toolRounds ?? 0) : 0; ; roundsLeft--) {
    const mayUseTools = roundsLeft > 0;
    const tools = toolbox?.specs ?? [];
    const reply = await session.call({ system, turns: [...turns], tools, mayUseTools, answerSchema: schema });
    if (reply.stop === 'cut-off') throw cutAnswer(session.settings);
    if (reply.stop === 'refused') throw refusal(reply.refusalCategory);
    if (reply.stop === 'malformed') throw new ModelFailure('request', MALFORMED);

    const calls = toolCallsOf(reply.blocks);
    const text = textOf(reply.blocks);
    const finished = reply.stop === 'finished' && calls.length === 0;
    const answer = finished ? question.answer.safeParse(extractJson(text)) : undefined;
    if (answer?.success) return answer.data;
    if (!toolbox || !mayUseTools) {
      throw new ModelFailure(
        'request',
        finished ? MALFORMED : 'The model kept calling tools and gave no answer.',
      );
    }

    if (calls.length > 0 || text.trim()) turns.push({ role: 'assistant', blocks: reply.blocks });
    if (calls.length > 0) turns.push({ role: 'tools', results: await toolbox.run(calls) });
    else if (!finished) turns.push({ role: 'user', text: 'Go on.' });
    else {
      // One more try, this time with no tools, so that every server can enforce the schema.
      turns.push({ role: 'user', text: 'Give that answer as the JSON object alone.' });
      roundsLeft = 1;
    }
  }
}

/** A model with no schema enforced may think aloud first, or put its answer in a code fence. */
export function extractJson(text: string): unknown {
  const answer = text.replace(/^\s*<think>[^]*?<\/think>/, '');
  const end = answer.lastIndexOf('}') + 1;
  for (const start of [answer.indexOf('{'), answer.search(/^\{/m)]) {
    try {
      return JSON.parse(answer.slice(start, end));
    } catch {
      // The first brace may belong to the prose.
    }
  }
  return undefined;
}
