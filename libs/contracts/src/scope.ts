import { z } from 'zod';

/** Whose memory a review uses: `host/owner/name` for a repository with a remote, or any name. */
export const Scope = z.string().min(1).max(300);
export type Scope = z.infer<typeof Scope>;
