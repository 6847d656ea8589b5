import { mayActAs, type Role, type Session } from '@precedent/api/browser';
import { createContext, use } from 'react';
import { useApi } from '../api/client.js';

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('useSession was called outside the signed-in shell.');
  return session;
}

/** Whether one holds a role in a scope or, with none given, anywhere. It only leaves controls out: the server decides. */
export function useMay(role: Role, scope?: string): boolean {
  const { role: highest, scopes } = useSession();
  const known = useApi('GET /scopes', {}, { refetchOnMount: false }).data?.scopes;
  if (scope === undefined) return mayActAs(highest, role);
  const held =
    known?.find((one) => one.scope === scope)?.role ?? (known && scopes === null ? highest : 'viewer');
  return mayActAs(held, role);
}
