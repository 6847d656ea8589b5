import { z } from 'zod';

export const HostName = z.enum(['github', 'bitbucket', 'gitea']);
export type HostName = z.infer<typeof HostName>;

/** It goes into addresses as it is, so it can hold nothing that would change their meaning. */
const Slug = z.string().regex(/^(?!\.{1,2}$)[\w.-]{1,100}$/, 'must be the name of an owner or a repository');

/** Names a host by its kind. Its address comes from the settings, and never from a message. */
export const RepositoryRef = z.object({ host: HostName, owner: Slug, name: Slug });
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
