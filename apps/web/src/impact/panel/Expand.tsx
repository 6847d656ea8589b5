import { Shrink, Waypoints } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApi } from '../../api/client.js';
import { Button, count, plural, Refusal } from '../../ui/index.js';
import type { Asked } from '../use-graph.js';

interface ExpandProps {
  reviewId: string;
  asked: Asked | undefined;
  onExpand: (on: boolean) => void;
}

export function Expand({ reviewId, asked, onExpand }: ExpandProps): ReactNode {
  const { data } = useApi('GET /reviews/{id}/diff', { id: reviewId }, { staleTime: Infinity });
  if (data?.canExplore === false && !asked)
    return <p className="muted">It cannot be expanded, as the reviewed files are no longer kept.</p>;
  return (
    <Button small icon={asked ? Shrink : Waypoints} onClick={() => onExpand(!asked)}>
      {asked ? 'Collapse' : 'Expand'}
    </Button>
  );
}

export function ExpandOutcome({ asked }: Pick<ExpandProps, 'asked'>): ReactNode {
  if (!asked) return null;
  if (asked.error) return <Refusal error={asked.error} />;
  if (!asked.neighbours)
    return (
      <p role="status" className="muted">
        Reading its imports…
      </p>
    );
  const { imports, importers, totals, notices } = asked.neighbours;
  const left = totals.imports + totals.importers - imports.length - importers.length;
  return (
    <p role="status" className="muted">
      It imports {plural(totals.imports, 'file')}, and is imported by {count(totals.importers)}.{' '}
      {left > 0 ? `${count(left)} of those are left out.` : 'All are in the picture.'} {notices.join(' ')}
    </p>
  );
}
