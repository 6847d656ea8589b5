import { prepareSnippet } from '@precedent/change';
import { hasCode, SlackContent, SlackId, type SlackFile, type Snippet } from '@precedent/contracts';
import { holdsRedaction, redact, redactFields } from '@precedent/redaction';
import { z } from 'zod';
import { decodeMessage } from './decode.js';

const OptionalText = z.string().optional().catch(undefined);

/** A file, as events, `conversations.replies` and `files.info` give it. */
export const PostedFile = z.object({
  id: SlackId,
  name: OptionalText,
  size: z.int().optional().catch(undefined),
  filetype: OptionalText,
  mimetype: OptionalText,
  url_private: OptionalText,
});
export type PostedFile = z.infer<typeof PostedFile>;

/** The parts of a message that hold what was said. */
export const PostedMessage = z.object({
  text: z.string().default(''),
  files: z.array(PostedFile).default([]),
});
export type PostedMessage = z.infer<typeof PostedMessage>;

const WithTypedCode = z.object({ typed: z.array(z.string()), content: SlackContent });

/** Decodes and redacts a message, so that it is fit to be stored. */
export async function readContent({ text, files }: PostedMessage, botUser?: string): Promise<SlackContent> {
  const { codeBlocks, ...said } = decodeMessage(text, botUser);
  const snippets: Snippet[] = [];
  for (const { code, language } of codeBlocks) snippets.push(await readSnippet(code, { language }));
  // The code goes along as it was typed, since it may give away a password that the prose repeats.
  const { content } = await redactFields(WithTypedCode, {
    typed: codeBlocks.map(({ code }) => code),
    content: { ...said, snippets, files: files.map(({ url_private: url, ...file }) => ({ ...file, url })) },
  });
  return { ...content, files: content.files.map(withoutTellingUrl) };
}

/** Like `prepareSnippet`, but what its author must put right is an answer and not an error. */
async function readSnippet(...snippet: Parameters<typeof prepareSnippet>): Promise<Snippet> {
  try {
    return { kind: 'patch', patch: await prepareSnippet(...snippet) };
  } catch (error) {
    if (!hasCode(error, 'invalid-input', 'too-large')) throw error;
    return { kind: 'problem', problem: (await redact(error.message)).text };
  }
}

/** A file's address repeats its name in lower case, where no rule would know a secret. */
function withoutTellingUrl({ url, ...file }: SlackFile): SlackFile {
  return url === undefined || holdsRedaction(`${file.name ?? ''} ${url}`) ? file : { ...file, url };
}
