import type { Memory } from '@precedent/contracts';
import { Bookmark, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Button,
  count,
  Empty,
  ErrorState,
  List,
  ListRow,
  Loading,
  Path,
  plural,
  Prose,
  Refusal,
  Time,
} from '../ui/index.js';
import { KindBadge, StandingBadges } from './Badges.js';
import styles from './Memory.module.css';
import { type Filters, SEARCH_LIMIT, useMemories } from './use-memories.js';
import { wordsOf } from './words.js';

interface MemoryListProps {
  filters: Filters;
  current: string | undefined;
  hrefOf: (id: string) => string;
}

export function MemoryList({ filters, current, hrefOf }: MemoryListProps): ReactNode {
  const query = useMemories(filters);
  if (!query.data)
    return query.error ? <ErrorState error={query.error} retry={query.refetch} /> : <Loading rows={8} />;
  const memories = query.data.pages.flatMap((page) => page.memories);
  const { total, notices = [] } = query.data.pages[0] ?? {};
  if (memories.length === 0 && !query.hasNextPage)
    return filters.text || filters.kind || filters.status ? (
      <Empty icon={SearchX} title="No memory matches">
        Try other words, or fewer filters. {notices.join(' ')}
      </Empty>
    ) : (
      <Empty icon={Bookmark} title="Nothing is remembered yet">
        Memory grows as findings are accepted and rejected. <code>precedent learn</code> adds a repository’s
        documents and history.
      </Empty>
    );
  const found =
    memories.length < SEARCH_LIMIT
      ? plural(memories.length, 'match', 'matches')
      : `The best ${count(SEARCH_LIMIT)} matches`;
  return (
    <>
      <p role="status" className={styles.tally}>
        {total === undefined
          ? `${found}, by words and then by meaning.`
          : `${plural(total, 'memory', 'memories')}, newest first.`}{' '}
        {notices.join(' ')}
      </p>
      <List label="Memories">
        {memories.map((memory) => (
          <ListRow
            key={memory.id}
            href={hrefOf(memory.id)}
            current={memory.id === current}
            className={styles.row}
          >
            <Summary memory={memory} />
          </ListRow>
        ))}
      </List>
      {query.hasNextPage && (
        <div className={styles.more}>
          <Refusal error={query.error} />
          <Button busy={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
            Show more
          </Button>
        </div>
      )}
    </>
  );
}

function Summary({ memory }: { memory: Memory }): ReactNode {
  const { kind, path, document, pr, createdAt } = memory;
  const file = document ?? path;
  return (
    <div className={styles.summary}>
      <div className={styles.title}>
        <Prose>{wordsOf(memory).heading}</Prose>
      </div>
      <div className={styles.meta}>
        <KindBadge kind={kind} />
        <StandingBadges memory={memory} />
        {pr !== undefined && <span>#{pr}</span>}
        {file && <Path path={file} />}
        <span className={styles.when}>
          <Time at={createdAt} />
        </span>
      </div>
    </div>
  );
}
