import type { Bus } from '@precedent/bus';
import {
  FindHostedScopes,
  ListReviewedFolders,
  PATIENTLY,
  ReadIgnoreList,
  type Scope,
} from '@precedent/contracts';

/** The repository on the gateway's machine that a scope was last reviewed in. */
export async function reviewedFolderOf(bus: Bus, scope: Scope): Promise<string | undefined> {
  const { folders } = await bus.request(ListReviewedFolders, { within: [scope] });
  return folders.find((folder) => folder.scope === scope)?.dir;
}

/** Where the gateway finds a scope's config. A hosted scope needs no folder, and so does not wait for reasoning. */
export async function configFolderOf(bus: Bus, scope: Scope): Promise<string | undefined> {
  const { scopes: hosted } = await bus.request(FindHostedScopes, { scopes: [scope] });
  return hosted.includes(scope) ? undefined : reviewedFolderOf(bus, scope);
}

/** The `ignore` patterns of a scope's own repository, hosted or local. */
export async function ignoreListOf(bus: Bus, scope: Scope): Promise<string[]> {
  const folder = await configFolderOf(bus, scope);
  return (await bus.request(ReadIgnoreList, { scope, folder }, PATIENTLY)).ignore;
}
