import { CommentRuling } from '@precedent/contracts';
import { z } from 'zod';

/** `thread` names the earlier thread that made the same kind of request. */
export const Learnable = z.object({ thread: z.string().nullable(), reason: z.string() });
export type Learnable = z.infer<typeof Learnable>;

/** The figures of one review that `--check` compares. */
export const Score = z.object({ made: z.int(), noise: z.int(), mergedConventions: z.int() });
export type Score = z.infer<typeof Score>;

/** What a run keeps of a team beside its tapes. A ruling is filed under a digest of all that its judge saw of it. */
export const TeamRecord = z.object({
  /** Digests of the prompts that the rulings were given to. */
  prompts: z.object({ learnable: z.string(), score: z.string() }),
  learnable: z.record(z.string(), Learnable),
  comments: z.record(z.string(), z.array(CommentRuling)),
  /** Of the latest run, by change and then by arm. */
  scores: z.record(z.string(), z.record(z.string(), Score)),
});
export type TeamRecord = z.infer<typeof TeamRecord>;

/** A judge whose prompt has changed rules again. */
export function resumed(
  saved: TeamRecord | undefined,
  { learnable, score }: TeamRecord['prompts'],
): TeamRecord {
  return {
    prompts: { learnable, score },
    learnable: saved?.prompts.learnable === learnable ? saved.learnable : {},
    comments: saved?.prompts.score === score ? saved.comments : {},
    scores: saved?.scores ?? {},
  };
}
