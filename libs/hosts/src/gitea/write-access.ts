import { z } from 'zod';
import type { Account } from '../host.js';
import { isName, maybe, onStatus, type HostClient } from '../http/index.js';
import { everyPage } from './paging.js';
import { listOf, User } from './schemas.js';

const WRITING = ['write', 'admin', 'owner'];

const Permission = z.object({ permission: z.string(), user: User });
const Team = z.object({
  id: z.int(),
  permission: z.string(),
  units_map: maybe(z.record(z.string(), z.string())),
});

/**
 * Only an administrator may ask for somebody's permission, and is told `read` of a team that writes only some
 * units. Anybody may list who can be assigned: those who can write, but in an organisation also the members of
 * its reading teams. So an assignee is known to write only when no such team holds them.
 */
export async function canWrite(
  client: HostClient,
  repositoryPath: string,
  account: Account,
): Promise<boolean | undefined> {
  if (!isName(account.login)) return undefined;
  const direct = await client
    .get(`${repositoryPath}/collaborators/${account.login}/permission`, Permission)
    .catch(onStatus([403, 404], undefined));
  if (direct?.user.id === account.id && WRITING.includes(direct.permission)) return true;

  const assignees = await client
    .get(`${repositoryPath}/assignees`, listOf(User))
    .catch(onStatus([403], undefined));
  const assignee = assignees?.find(({ id }) => id === account.id);
  if (!assignee) return assignees && false;

  const teams = await client
    .get(`${repositoryPath}/teams`, listOf(Team))
    // 405 says that a person owns the repository.
    .catch(onStatus([405], []))
    .catch(onStatus([403], undefined));
  if (!teams) return undefined;
  for (const { id } of teams.filter((team) => !writesCode(team))) {
    if (await mayHold(client, id, assignee)) return undefined;
  }
  return true;
}

function writesCode({ permission, units_map }: z.infer<typeof Team>): boolean {
  return ['admin', 'owner'].includes(permission) || WRITING.includes(units_map?.['repo.code'] ?? 'none');
}

/** A team shows its members only to its members. */
async function mayHold(client: HostClient, teamId: number, { id }: Account): Promise<boolean> {
  const members = await everyPage(client, `/teams/${teamId}/members`, User).catch(
    onStatus([403, 404], undefined),
  );
  return members?.some((member) => member.id === id) ?? true;
}
