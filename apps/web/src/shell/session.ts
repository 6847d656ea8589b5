import { mayActAs, type Role, type Session } from '@precedent/api/browser';
import { createContext, use } from 'react';

export const SessionContext = createContext<Session | undefined>(undefined);

export function useSession(): Session {
  const session = use(SessionContext);
  if (!session) throw new Error('useSession was called outside the signed-in shell.');
  return session;
}

/** Only for leaving a control out. The server decides what is allowed. */
export function useMay(role: Role): boolean {
  return mayActAs(useSession().role, role);
}
