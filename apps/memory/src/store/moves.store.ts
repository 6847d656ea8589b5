import { Injectable } from '@nestjs/common';
import { Records, type Collection, type RecordKind } from '@precedent/records';
import { z } from 'zod';

const Moves = z.object({
  /** The scopes whose memory came here, directly or not. Their past reviews still quote it. */
  from: z.array(z.string()),
  /** Where this scope's memory last went. */
  to: z.string().optional(),
  /** The scopes whose memory somebody chose not to bring here. */
  declined: z.array(z.string()),
});
type Moves = z.infer<typeof Moves>;

const NONE: Moves = { from: [], declined: [] };

export const CHECKOUTS: RecordKind<string[]> = {
  name: 'checkouts',
  schema: z.array(z.string()),
  backup: 'bookkeeping',
};
export const MOVES: RecordKind<Moves> = { name: 'memory-moves', schema: Moves, backup: 'bookkeeping' };

/** Which scopes each checkout has had, and where memory has moved. */
@Injectable()
export class MovesStore {
  private readonly checkouts: Collection<string[]>;
  private readonly moves: Collection<Moves>;

  constructor(records: Records) {
    this.checkouts = records.collection(CHECKOUTS);
    this.moves = records.collection(MOVES);
  }

  async of(scope: string): Promise<Moves> {
    return (await this.moves.get([scope])) ?? NONE;
  }

  /** Where a scope's memory went, where it went from there, and so on. */
  async onwardFrom(scope: string): Promise<string[]> {
    const route = new Set([scope]);
    for (const stop of route) route.add((await this.of(stop)).to ?? stop);
    return [...route].slice(1);
  }

  /** Answers with every scope that the checkout has had. It writes only the first time for each. */
  async note(checkout: string, scope: string): Promise<string[]> {
    await this.moves.update([scope], (moves = NONE) => moves);
    return this.checkouts.update([checkout], (had = []) => (had.includes(scope) ? had : [...had, scope]));
  }

  /** False for a scope that was last used before checkouts were noted. */
  async wasNoted(scope: string): Promise<boolean> {
    return (await this.moves.get([scope])) !== undefined;
  }

  async moved(from: string, to: string): Promise<void> {
    const sources = [from, ...(await this.of(from)).from];
    await this.moves.update([to], (moves = NONE) => ({
      ...moves,
      from: [...new Set([...moves.from, ...sources])].filter((scope) => scope !== to),
      to: undefined,
    }));
    await this.moves.update([from], (moves = NONE) => ({ ...moves, to }));
  }

  async decline(from: string, to: string): Promise<void> {
    await this.moves.update([to], (moves = NONE) => ({
      ...moves,
      declined: [...new Set([...moves.declined, from])],
    }));
  }
}
