import { type Answer, CSRF_HEADER, requestOf, type RouteKey, type Sent } from '@precedent/api/browser';
import {
  QueryClient,
  queryOptions,
  useMutation,
  type UseMutationResult,
  useQuery,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import { ApiError, refusalOf, statusOf } from './api-error.js';

const SESSION = ['GET /session', {}];

export const queryClient = new QueryClient({
  defaultOptions: {
    // A server on this machine answers while the browser thinks that it is offline.
    queries: {
      networkMode: 'always',
      staleTime: 10_000,
      retry: (failures, error) => failures < 1 && mayPass(error),
    },
    mutations: { networkMode: 'always' },
  },
});

function mayPass(error: unknown): boolean {
  const status = statusOf(error);
  return status === 0 || (status ?? 0) > 500;
}

/** Resolves only on a success. */
export async function send(url: string, init: RequestInit = {}): Promise<Response> {
  const headers = new Headers(init.headers);
  if (init.body) headers.set('content-type', 'application/json');
  const response = await fetch(url, { ...init, headers }).catch(() => {
    throw new ApiError(0, 'The server did not answer. Check that it is running, then try again.');
  });
  if (!response.ok) throw await refusalOf(response);
  return response;
}

export async function request<K extends RouteKey>(
  key: K,
  input: Sent<K>,
  signal?: AbortSignal,
): Promise<Response> {
  const { url, method, body } = requestOf(key, input);
  const token = queryClient.getQueryData<Answer<'GET /session'>>(SESSION)?.csrfToken;
  try {
    return await send(url, {
      method,
      body,
      signal,
      headers: token && method !== 'GET' ? { [CSRF_HEADER]: token } : {},
    });
  } catch (error) {
    // The session has ended, or its role has changed. Asking again shows the right page.
    const isRefused = statusOf(error) === 401 || statusOf(error) === 403;
    if (isRefused && key !== 'GET /session') void refresh('GET /session');
    if (isRefused && key !== 'GET /session' && key !== 'GET /scopes') void refresh('GET /scopes');
    throw error;
  }
}

/** The server that sent this page builds its answers from the same table, so they are not parsed twice. */
export async function call<K extends RouteKey>(
  key: K,
  input: Sent<K>,
  signal?: AbortSignal,
): Promise<Answer<K>> {
  return (await request(key, input, signal)).json() as Promise<Answer<K>>;
}

export function apiQuery<K extends RouteKey>(key: K, input: Sent<K>): UseQueryOptions<Answer<K>> {
  const queryKey: readonly unknown[] = [key, input];
  return queryOptions({ queryKey, queryFn: ({ signal }) => call(key, input, signal) });
}

export function useApi<K extends RouteKey>(
  key: K,
  input: Sent<K>,
  options?: Omit<UseQueryOptions<Answer<K>>, 'queryKey' | 'queryFn'>,
): UseQueryResult<Answer<K>> {
  return useQuery({ ...apiQuery(key, input), ...options });
}

/** Reads again whatever is shown from these routes. */
export async function refresh(...keys: RouteKey[]): Promise<void> {
  await Promise.all(keys.map((key) => queryClient.invalidateQueries({ queryKey: [key] })));
}

interface ActionOptions<K extends RouteKey> {
  /** The routes whose answers it changes. It stays pending until they have been read again. */
  refreshes?: readonly RouteKey[];
  onSuccess?: (answer: Answer<K>, input: Sent<K>) => void;
  onError?: (error: Error) => void;
}

export function useAction<K extends RouteKey>(
  key: K,
  { refreshes = [], onSuccess, onError }: ActionOptions<K> = {},
): UseMutationResult<Answer<K>, Error, Sent<K>> {
  return useMutation({
    mutationFn: (input: Sent<K>) => call(key, input),
    async onSuccess(answer, input) {
      await refresh(...refreshes);
      onSuccess?.(answer, input);
    },
    onError,
  });
}
