import type { Memory } from '@precedent/contracts';
import {
  Ban,
  Bookmark,
  Bug,
  Check,
  FileText,
  GitCommitHorizontal,
  type LucideIcon,
  MessagesSquare,
  ShieldCheck,
  Signpost,
  Siren,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Badge } from '../ui/index.js';
import { isKeyOf, KINDS, LESSON_KINDS, STATUSES } from './words.js';

const ICONS: Record<Memory['kind'], LucideIcon> = {
  rule: Bookmark,
  decision: Signpost,
  bug: Bug,
  incident: Siren,
  rejection: Ban,
  thread: MessagesSquare,
  document: FileText,
  change: GitCommitHorizontal,
  acceptance: Check,
};

/** Lessons have memory's accent, and the material that they come from has none. */
export function KindBadge({ kind }: Pick<Memory, 'kind'>): ReactNode {
  return (
    <Badge tone={isKeyOf(LESSON_KINDS, kind) ? 'memory' : 'neutral'} icon={ICONS[kind]}>
      {KINDS[kind]}
    </Badge>
  );
}

export function StandingBadges({ memory: { status, check } }: { memory: Memory }): ReactNode {
  if (status !== 'active') return <Badge tone="amber">{STATUSES[status]}</Badge>;
  return (
    check?.status === 'active' && (
      <Badge tone="green" icon={ShieldCheck}>
        Check
      </Badge>
    )
  );
}
