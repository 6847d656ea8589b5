import type { Bus } from '@precedent/bus';
import { sendPatch } from '@precedent/change';
import {
  OpenGitChange,
  OpenPullChange,
  PATIENTLY,
  PrecedentError,
  type OutputOf,
} from '@precedent/contracts';
import { givenScope, type Context, type ScopeOptions } from '../context.js';

export interface ChangeOptions extends ScopeOptions {
  readonly base?: string;
  readonly head?: string;
  readonly diff?: string;
  readonly post?: boolean;
}

type Opened = OutputOf<typeof OpenPullChange>;

export function refuseMixtures(
  url: string | undefined,
  { repo, base, head, diff, post }: ChangeOptions,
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

export async function openLocal(
  context: Context,
  bus: Bus,
  patch: Uint8Array | undefined,
  options: ChangeOptions,
): Promise<Opened> {
  const { repo = '.', base, head } = options;
  const { scope, repository } = await context.locate(bus, options);
  const change = patch
    ? await sendPatch(bus, patch, repository?.root)
    : await bus.request(OpenGitChange, { dir: context.resolve(repo), base, head });
  return { scope, change };
}

export async function openPull(
  context: Context,
  bus: Bus,
  url: string,
  options: ChangeOptions,
): Promise<Opened> {
  const given = givenScope(options);
  // Credentials and queries name nothing here, and must not travel further.
  const { origin = '', pathname = '' } = URL.parse(url.trim()) ?? {};
  const { change, scope } = await bus.request(OpenPullChange, { url: origin + pathname }, PATIENTLY);
  return { change, scope: given ?? scope };
}
