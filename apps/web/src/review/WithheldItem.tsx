import type { Withheld } from '@precedent/contracts';
import { Redo2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useAction } from '../api/client.js';
import { useMay } from '../shell/index.js';
import { Badge, Button, ExternalLink, Path, Prose, toast, toastError } from '../ui/index.js';
import { MemoryLink } from './findings/Citation.js';
import { AFTER_A_VERDICT, useStandings } from './findings/verdicts.js';

export function WithheldItem({ withheld }: { withheld: Withheld }): ReactNode {
  const { title, reason, path, line, url, memoryId } = withheld;
  const { scope: reviewScope, verdicts } = useStandings();
  const rejection = verdicts?.rejections.find((one) => one.memoryId === memoryId);
  const scope = rejection?.scope ?? reviewScope;
  const mayChange = useMay('reviewer', scope) && memoryId !== undefined && rejection?.scope !== undefined;
  const options = { refreshes: AFTER_A_VERDICT, onError: toastError };
  const lift = useAction('POST /memories/{id}/retire', {
    ...options,
    onSuccess: () => toast('The rejection is lifted. Review again to see the finding.'),
  });
  const restore = useAction('POST /memories/{id}/restore', options);
  const isActive = rejection?.status === 'active';
  return (
    <li>
      <div>
        <p>
          <Prose>{title}</Prose> {path && <Path path={path} line={line} />}
        </p>
        <small>
          <Prose>{reason}</Prose>{' '}
          {memoryId && rejection?.status !== 'forgotten' && (
            <MemoryLink scope={scope} id={memoryId}>
              See the rejection
            </MemoryLink>
          )}
          {url && <ExternalLink href={url}>See the comment</ExternalLink>}
        </small>
      </div>
      {rejection && !isActive && (
        <Badge>{rejection.status === 'retired' ? 'Rejection lifted' : `Rejection ${rejection.status}`}</Badge>
      )}
      {mayChange && (isActive || rejection.status === 'retired') && (
        <Button
          small
          icon={isActive ? Undo2 : Redo2}
          title={isActive ? 'Lift the rejection, so that later reviews may raise this again' : undefined}
          busy={lift.isPending || restore.isPending}
          onClick={() =>
            (isActive ? lift : restore).mutate({
              scope,
              id: memoryId,
              why: `${isActive ? 'Lifted' : 'Restored'} from a review in which it withheld a finding.`,
            })
          }
        >
          {isActive ? 'Undo' : 'Withhold again'}
        </Button>
      )}
    </li>
  );
}
