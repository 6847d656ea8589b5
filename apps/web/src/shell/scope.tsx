import type { KnownScope } from '@precedent/api/browser';
import { FolderGit2 } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { useApi } from '../api/client.js';
import { preference, usePreference } from '../theme/preference.js';
import { Empty, Loaded, setParams, useParam } from '../ui/index.js';

const remembered = preference('scope');

export interface ScopeChoice {
  /** Undefined is all of them. */
  scope: string | undefined;
  known: readonly KnownScope[];
  choose: (scope: string | undefined) => void;
}

/** The scope in the address, or else the one last picked in this browser, if it is still there. */
export function useScope(): ScopeChoice {
  const [named] = useParam('scope');
  const last = usePreference(remembered);
  const known = useApi('GET /scopes', {}).data?.scopes ?? [];
  return {
    scope: named || (known.some(({ scope }) => scope === last) ? last : undefined),
    known,
    choose(scope) {
      remembered.set(scope);
      setParams({ scope: scope ?? '' });
    },
  };
}

/** For a page that shows one scope. With none picked it takes the latest, and names it in the address. */
export function WithScope({ children }: { children: (scope: string) => ReactNode }): ReactNode {
  const scopes = useApi('GET /scopes', {});
  const [named] = useParam('scope');
  const { scope: picked, known } = useScope();
  const scope = picked ?? (known.find(({ hasMemory }) => hasMemory) ?? known[0])?.scope;
  useEffect(() => {
    if (scope && !named) setParams({ scope });
  }, [scope, named]);
  if (scope) return children(scope);
  return (
    <Loaded query={scopes}>
      {() => (
        <Empty icon={FolderGit2} title="No repositories yet">
          Review a change, or run <code>precedent learn</code> in a repository, and it appears here.
        </Empty>
      )}
    </Loaded>
  );
}
