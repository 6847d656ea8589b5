import { z } from 'zod';

/** A name in the registry of `@precedent/hosts`. */
export const HostName = z
  .string()
  .refine((name) => /^[a-z\d-]{1,40}$/.test(name), 'must be the name of a host');
export type HostName = z.infer<typeof HostName>;

/** A segment goes into addresses as it is, so it can hold nothing that would change their meaning. */
const SEGMENT = /^(?!\.{1,2}$)[\w.-]{1,100}$/;

/** The host's address comes from the settings, and never from a message. */
export const RepositoryRef = z.object({
  host: HostName,
  /** All of the repository's path but its last segment, such as `acme` or `group/subgroup`. */
  owner: z
    .string()
    .refine(
      (path) => path.length <= 255 && path.split('/').every((part) => SEGMENT.test(part)),
      'must be the path of an owner',
    ),
  name: z.string().regex(SEGMENT, 'must be the name of a repository'),
});
export type RepositoryRef = z.infer<typeof RepositoryRef>;

export const PullRef = RepositoryRef.extend({ number: z.int().positive() });
export type PullRef = z.infer<typeof PullRef>;

/**
 * Every comment of the bot ends in a marker, a link definition that no host shows. Anybody can write one, so
 * it is believed only on a comment of the bot's own account.
 */
export const MARKER = /(?:^|\n)\[\/\/\]: # \(precedent ([\w-]+)\)\s*$/;

/** What a reply amounts to. `answer` answers a question that the review asked. */
export const Intent = z.enum(['accept', 'reject', 'question', 'answer', 'other']);
export type Intent = z.infer<typeof Intent>;
