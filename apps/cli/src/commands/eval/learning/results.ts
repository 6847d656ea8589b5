import type { Finding, Review, Usage } from '@precedent/contracts';
import type { Arm } from '../harness/arms.js';
import type { Failure } from '../harness/failure.js';
import type { Learnable } from './record.js';
import type { Remark } from './team.js';

export interface Comment extends Omit<Finding, 'excerpt'> {
  /** `satisfies` holds the ids of remarks. A comment on a merged change is counted, and not judged. */
  readonly ruling?: {
    readonly satisfies: readonly string[];
    readonly noise: boolean;
    readonly reason: string;
  };
}

export interface ReviewResult extends Pick<Review, 'precedents' | 'questions' | 'notices'> {
  readonly comments: readonly Comment[];
  readonly usage: Usage;
}

/** A change has a result in every arm that reviews it or in none, so that the columns are of the same changes. */
export interface ChangeResult extends Partial<Record<Arm, ReviewResult>> {
  readonly id: string;
  readonly remarks: readonly (Remark & { readonly learnable: Learnable })[];
}

export interface TeamResult {
  readonly name: string;
  readonly threads: number;
  /** For a hosted repository, the date up to which it was learned. */
  readonly until: string | undefined;
  readonly results: readonly ChangeResult[];
  readonly failures: readonly (Failure & { readonly id: string })[];
  readonly learning: Usage;
  /** Only what was asked this time. */
  readonly judge: Usage;
  readonly regressions: readonly string[];
}
