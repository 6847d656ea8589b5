import type { ChangeRef, HeldBackRemark, PullRef, RepositoryRef, ThreadRow } from '@precedent/contracts';

export interface Remark extends HeldBackRemark {
  readonly id: string;
}

/** A change from after all that is learned. One with no remarks was merged as it stood. */
export interface LaterChange {
  readonly id: string;
  readonly source:
    ChangeRef | { readonly patch: string } | { readonly pull: PullRef; readonly commit: string | undefined };
  readonly remarks: readonly Remark[];
}

/** A team's past and what came after it. All of its text is already redacted. */
export interface Team {
  readonly name: string;
  readonly threads: readonly ThreadRow[];
  readonly changes: readonly LaterChange[];
  /** Documents and history are learned too, at the last commit up to that date. */
  readonly hosted?: { readonly until: string; readonly repository: RepositoryRef; readonly commit: string };
}

/** `count` items at even steps from first to last, or all of them. */
export function evenSample<T>(items: readonly T[], count = Infinity): T[] {
  if (count >= items.length) return [...items];
  const step = items.length / count;
  const chosen = new Set(Array.from({ length: count }, (_, at) => Math.floor((at + 0.5) * step)));
  return items.filter((_, at) => chosen.has(at));
}
