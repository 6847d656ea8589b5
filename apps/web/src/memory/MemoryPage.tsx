import { ArrowLeft, Bookmark, Plus } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useParams } from 'wouter';
import { useMay, WithScope } from '../shell/index.js';
import {
  Button,
  ButtonLink,
  Empty,
  PageHeader,
  SearchInput,
  Select,
  useParam,
  withQuery,
} from '../ui/index.js';
import { AddDialog } from './curation/LessonDialogs.js';
import styles from './Memory.module.css';
import { MemoryList } from './MemoryList.js';
import { MemoryPanel } from './MemoryPanel.js';
import { isKeyOf, KINDS, optionsOf, STATUSES } from './words.js';

export function MemoryPage(): ReactNode {
  const { id } = useParams<{ id?: string }>();
  const [scope] = useParam('scope');
  const [text, setText] = useParam('q');
  const [kindParam, setKind] = useParam('kind');
  const [statusParam, setStatus] = useParam('status');
  const [isAdding, setAdding] = useState(false);
  const mayAdd = useMay('reviewer', scope) && scope !== '';
  const kind = isKeyOf(KINDS, kindParam) ? kindParam : undefined;
  const status = isKeyOf(STATUSES, statusParam) ? statusParam : undefined;
  const at = (path: string): string => withQuery(path, { scope, q: text, kind, status });
  const detail = useRef<HTMLElement>(null);
  useEffect(() => {
    detail.current?.scrollTo(0, 0);
  }, [id]);

  return (
    <>
      <PageHeader
        title="Memory"
        actions={
          mayAdd && (
            <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
              Add a lesson
            </Button>
          )
        }
      >
        <SearchInput label="Search memory" className={styles.search} value={text} onChange={setText} />
        <Select
          aria-label="Kind"
          value={kind ?? ''}
          options={[{ value: '', label: 'Every kind' }, ...optionsOf(KINDS)]}
          onChange={setKind}
        />
        <Select
          aria-label="Status"
          value={status ?? ''}
          options={[{ value: '', label: 'Any status' }, ...optionsOf(STATUSES)]}
          onChange={setStatus}
        />
      </PageHeader>
      <WithScope>
        {(shown) => (
          <div className={styles.split} data-open={id !== undefined}>
            <div className={styles.list}>
              <MemoryList
                filters={{ scope: shown, text: text.trim(), kind, status }}
                current={id}
                hrefOf={(one) => at(`/memory/${one}`)}
              />
            </div>
            <section ref={detail} aria-label="Selected memory" className={styles.detail}>
              <div className={styles.back}>
                <ButtonLink small variant="ghost" icon={ArrowLeft} href={at('/memory')}>
                  All memories
                </ButtonLink>
              </div>
              {id === undefined ? (
                <Empty icon={Bookmark} title="Pick a memory">
                  Lessons are what the team decided. Threads, documents and past changes are the material that
                  they rest on.
                </Empty>
              ) : (
                <MemoryPanel key={`${shown} ${id}`} scope={shown} id={id} />
              )}
            </section>
          </div>
        )}
      </WithScope>
      {isAdding && <AddDialog scope={scope} onClose={() => setAdding(false)} />}
    </>
  );
}
