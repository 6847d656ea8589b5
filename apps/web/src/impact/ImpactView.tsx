import type { Review } from '@precedent/contracts';
import { Waypoints } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { explain, statusOf } from '../api/api-error.js';
import { useApi } from '../api/client.js';
import { Empty, Loading, useParam } from '../ui/index.js';
import { Explorer } from './Explorer.js';
import { freshExploration } from './use-exploration.js';

export function ImpactView({ review }: { review: Review }): ReactNode {
  if (review.impact.nodes.length > 0) return <Restored key={review.id} review={review} />;
  return (
    <Empty icon={Waypoints} title="This review has no impact graph">
      A graph needs a repository, so a bare patch has none. If this change has one, the review’s notices say
      what went wrong.
    </Empty>
  );
}

function Restored({ review }: { review: Review }): ReactNode {
  // The address follows the view from here on, so it is read only once.
  const [id] = useState(useParam('view')[0]);
  const { data, error } = useApi(
    'GET /explorations/{id}',
    { id },
    { enabled: id !== '', staleTime: 'static', gcTime: 0 },
  );
  if (id !== '' && !data && !error) return <Loading label="Loading the saved view" />;
  const saved = data?.reviewId === review.id ? data : undefined;
  const why =
    !error || statusOf(error) === 404
      ? 'The view in this link has expired, or is not of this review.'
      : explain(error);
  return (
    <Explorer
      review={review}
      initial={saved ?? freshExploration(review.id)}
      notice={id !== '' && !saved ? `${why} This is the graph as it starts.` : undefined}
    />
  );
}
