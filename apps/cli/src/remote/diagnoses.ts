import { DiagnoseGateway, DiagnoseMemory, DiagnoseReasoning, type Diagnosis } from '@precedent/contracts';
import type { ApiClient } from './client.js';
import type { LocalGateway } from './local-gateway.js';

/** What `doctor` can learn from here: git is this machine's, and the rest is the server's. */
export async function diagnoseServer(
  subject: string,
  api: ApiClient,
  gateway: LocalGateway,
): Promise<Diagnosis[] | undefined> {
  if (subject === DiagnoseGateway.name) return (await gateway.bus()).request(DiagnoseGateway, {});
  if (subject === DiagnoseMemory.name) {
    const { name, role, scopes } = await api.call('GET /session', {});
    const where = scopes?.map((scope) => scope.replace(/\/$/, '/*')).join(', ') ?? 'every scope';
    return [{ name: 'server', status: 'ok', detail: `${api.url}, as ${name}: ${role} in ${where}` }];
  }
  if (subject !== DiagnoseReasoning.name) return undefined;
  const { model } = await api.call('GET /model', {});
  const detail = model === null ? 'The server has none.' : `${model}, on the server; it was not called`;
  return [{ name: 'model', status: model === null ? 'warning' : 'ok', detail }];
}
