import type { Sent } from '@precedent/api/browser';

export const FILTER_NAMES = ['q', 'path', 'status', 'findings', 'from', 'to'] as const;
export const STATUSES = ['complete', 'partial', 'failed'] as const;

/** What the address asks for. Days are the reader's own, both included; what cannot be read is left out. */
export function filtersOf(params: URLSearchParams): Sent<'GET /reviews'> {
  const given = (name: (typeof FILTER_NAMES)[number]): string | undefined => {
    const text = params.get(name)?.trim();
    return text === '' ? undefined : text;
  };
  return {
    text: given('q')?.slice(0, 200),
    path: given('path'),
    status: STATUSES.find((status) => status === given('status')),
    withFindings: given('findings') ? true : undefined,
    from: momentOf(given('from'), '00:00:00.000'),
    to: momentOf(given('to'), '23:59:59.999'),
  };
}

function momentOf(day: string | undefined, time: string): string | undefined {
  if (!day || !/^[12]\d{3}-\d\d-\d\d$/.test(day)) return undefined;
  const moment = new Date(`${day}T${time}`);
  return Number.isNaN(moment.getTime()) ? undefined : moment.toISOString();
}
