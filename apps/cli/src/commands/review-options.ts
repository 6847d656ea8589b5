import { PrecedentError, type Depth } from '@precedent/contracts';
import type { ScopeOptions } from '../context.js';

export interface ReviewOptions extends ScopeOptions {
  readonly base?: string;
  readonly head?: string;
  readonly diff?: string;
  readonly post?: boolean;
  readonly depth?: Depth;
  readonly format: 'text' | 'json' | 'markdown' | 'sarif';
  readonly memory: boolean;
  readonly model: boolean;
  readonly cache: boolean;
}

export function refuseConflictingOptions(
  url: string | undefined,
  { repo, base, head, diff, post }: ReviewOptions,
): void {
  const mistake = (message: string): PrecedentError => new PrecedentError('invalid-input', message);
  if (url === undefined) {
    if (post) throw mistake('--post needs the URL of a pull request.');
  } else if (!/^https?:\/\//i.test(url.trim())) {
    throw mistake(
      'That is not the URL of a pull request. For a branch use --base or --head, and for a patch --diff.',
    );
  } else if ((repo ?? base ?? head ?? diff) !== undefined) {
    throw mistake('A URL names the whole change, so leave out --repo, --base, --head and --diff.');
  }
}
