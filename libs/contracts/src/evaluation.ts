import { z } from 'zod';

/** What a person said on the last line of `hunk`. Already redacted. */
export const HeldBackRemark = z.object({ path: z.string(), hunk: z.string(), text: z.string() });
export type HeldBackRemark = z.infer<typeof HeldBackRemark>;

/** `satisfies` holds indexes into the remarks on the comment's change. */
export const CommentRuling = z.object({
  satisfies: z.array(z.int()),
  noise: z.boolean(),
  reason: z.string(),
});
export type CommentRuling = z.infer<typeof CommentRuling>;

/** A reviewer's remark on a pull request, and the commit that it was made on if the host says. */
export const PullRemark = HeldBackRemark.extend({
  url: z.string(),
  createdAt: z.string(),
  commit: z.string().optional(),
});
export type PullRemark = z.infer<typeof PullRemark>;
