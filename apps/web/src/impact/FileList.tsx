import { type KeyboardEvent, memo, type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { count, Path, plural, useKeys } from '../ui/index.js';
import styles from './Impact.module.css';
import { Mark } from './Mark.js';
import { byConcern, type Graph, type GraphFile } from './model/graph.js';

const GROUPS = [
  ['changed', 'Changed'],
  ['dependent', 'Depend on the change'],
  ['dependency', 'Imported by the change'],
  ['added', 'Added by expanding'],
] as const;
const STEPS: Partial<Record<string, number>> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 10,
  PageUp: -10,
  End: Infinity,
  Home: -Infinity,
};

/** The browser skips chunks that are out of sight. Watching each row instead would cost it time in every frame. */
const CHUNK = 40;
const ROW_HEIGHT = 26;

interface FileListProps {
  graph: Graph;
  matches: ReadonlySet<string> | undefined;
  selected: string | undefined;
  onSelect: (path: string) => void;
}

/** Every file of the picture, folded or not. It is one stop for Tab, and the arrows move within it. */
export const FileList = memo(function FileList({
  graph,
  matches,
  selected,
  onSelect,
}: FileListProps): ReactNode {
  const list = useRef<HTMLElement>(null);
  const groups = useMemo(() => {
    const shown = [...graph.files.values()].filter(({ path }) => matches?.has(path) ?? true).sort(byConcern);
    return GROUPS.map(([relation, title]) => ({
      title,
      files: shown.filter((file) => file.relation === relation),
    }));
  }, [graph, matches]);
  const files = groups.flatMap((group) => group.files);
  // The keyboard keeps its place in the list when the selection is cleared.
  const [latest, setLatest] = useState(selected);
  if (selected !== undefined && selected !== latest) setLatest(selected);
  const stop = Math.max(
    0,
    files.findIndex(({ path }) => path === latest),
  );
  const move = (step: number): void => {
    const from = files[stop]?.path === latest ? stop : -1;
    const to = Math.max(0, Math.min(files.length - 1, from + step));
    const file = files[to];
    if (file) onSelect(file.path);
    list.current?.querySelectorAll('button')[to]?.focus();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    move(step);
  };
  useKeys([
    { keys: 'j', does: 'Next file', run: () => move(1) },
    { keys: 'k', does: 'Previous file', run: () => move(-1) },
  ]);
  const before = useRef(selected);
  useEffect(() => {
    // The panel has closed or been replaced, and took the focus with it.
    if (selected !== before.current && document.activeElement === document.body)
      list.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ preventScroll: true });
    before.current = selected;
    const [box, row] = [list.current, list.current?.querySelector<HTMLElement>('[aria-current]')];
    if (!box || !row) return;
    // Not scrollIntoView, which in a narrow window would also scroll the page away from the picture.
    const { top, bottom } = row.getBoundingClientRect();
    const frame = box.getBoundingClientRect();
    if (top < frame.top + row.offsetHeight || bottom > frame.bottom)
      box.scrollBy(0, top - frame.top - frame.height / 2);
  }, [selected]);

  return (
    <section ref={list} aria-label="Files in the graph" className={styles.files} onKeyDown={onKeyDown}>
      <p role="status" className={matches?.size === 0 ? styles.nothing : 'sr-only'}>
        {matches &&
          (matches.size === 0 ? 'No file in this graph matches.' : `${plural(matches.size, 'file')} found`)}
      </p>
      {groups.map(
        ({ title, files: held }) =>
          held.length > 0 && (
            <div key={title}>
              <h2>
                {title} <span className="muted">{count(held.length)}</span>
              </h2>
              <div role="list" aria-label={title}>
                {Array.from({ length: Math.ceil(held.length / CHUNK) }, (_, chunk) =>
                  held.slice(chunk * CHUNK, (chunk + 1) * CHUNK),
                ).map((rows, chunk) => (
                  <div key={chunk} className={styles.chunk} style={{ height: rows.length * ROW_HEIGHT }}>
                    {rows.map((file) => (
                      <Row
                        key={file.path}
                        file={file}
                        isSelected={file.path === selected}
                        isStop={file === files[stop]}
                        onSelect={onSelect}
                      />
                    ))}
                  </div>
                ))}
              </div>
            </div>
          ),
      )}
    </section>
  );
});

type RowProps = Pick<FileListProps, 'onSelect'> & { file: GraphFile; isSelected: boolean; isStop: boolean };

const Row = memo(function Row({ file, isSelected, isStop, onSelect }: RowProps): ReactNode {
  const { path, risk, flags } = file;
  return (
    <div role="listitem">
      <button
        style={{ height: ROW_HEIGHT }}
        type="button"
        aria-label={`${path}, ${risk}${flags > 0 ? `, ${plural(flags, 'past rule violation')}` : ''}`}
        aria-current={isSelected || undefined}
        tabIndex={isStop ? 0 : -1}
        onClick={() => onSelect(path)}
      >
        <Mark shape={risk} />
        <Path path={path} />
        {flags > 0 && <Mark shape="flag" />}
      </button>
    </div>
  );
});
