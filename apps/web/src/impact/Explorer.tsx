import type { Exploration } from '@precedent/api/browser';
import type { Review } from '@precedent/contracts';
import { FoldVertical, UnfoldVertical } from 'lucide-react';
import { type ReactNode, useCallback, useMemo } from 'react';
import { Button, SearchInput, Toolbar, useKeys } from '../ui/index.js';
import { FileList } from './FileList.js';
import styles from './Impact.module.css';
import { Legend } from './Legend.js';
import { foldFolder, type Folds, openFolder } from './model/folding.js';
import { search } from './model/graph.js';
import { fileOf, foldAround, layOut } from './model/layout.js';
import type { Card } from './model/card.js';
import { pathFromChange, routesOf } from './model/routes.js';
import { summaryOf } from './model/summary.js';
import { FilePanel } from './panel/FilePanel.js';
import { Picture } from './picture/Picture.js';
import { ShareButton } from './ShareButton.js';
import { useExploration } from './use-exploration.js';
import { useGraph } from './use-graph.js';

/** So few matches are each given a card. More than this stay in their folders, which are lit. */
const FEW_MATCHES = 8;

export function Explorer({
  review,
  initial,
  notice,
}: {
  review: Review;
  initial: Exploration;
  notice?: string;
}): ReactNode {
  const { view, setView, isUnsaved } = useExploration(initial);
  const { fold, folded, opened, expanded } = view;
  const { graph, asked } = useGraph(review, expanded);
  const selected = graph.files.get(view.selected ?? '');
  const routes = useMemo(() => routesOf(graph), [graph]);
  const path = useMemo(() => (selected ? pathFromChange(routes, selected.path) : []), [routes, selected]);
  const matches = useMemo(() => search(graph, view.search), [graph, view.search]);
  const unpinned = useMemo(
    () => layOut(graph, { fold, folded, opened }, new Set()),
    [graph, fold, folded, opened],
  );
  const layout = useMemo(() => {
    const found = matches && matches.size <= FEW_MATCHES ? matches : [];
    const pinned = [...path, ...(selected ? [selected.path] : []), ...found];
    const isHidden = pinned.some((file) => unpinned.cardOf.get(file)?.files.length !== 1);
    return isHidden ? layOut(graph, { fold, folded, opened }, new Set(pinned)) : unpinned;
  }, [graph, fold, folded, opened, unpinned, path, selected, matches]);

  const change = useCallback(
    (part: Partial<Exploration>) => setView((now) => ({ ...now, ...part })),
    [setView],
  );
  const select = useCallback((file: string | undefined) => change({ selected: file }), [change]);
  const refold = (folds: Folds): void => change({ ...folds, viewport: undefined });
  const pick = (card: Card | undefined): void => {
    if (!card || fileOf(card)) select(card && fileOf(card)?.path);
    else change(openFolder(view, card.folder));
  };
  const hasFolds = layout.cards.length < graph.files.size;
  const isOpened = fold === 'none' || opened.length > 0;
  useKeys([{ keys: 'Escape', does: 'Clear the selection', run: () => select(undefined) }]);

  return (
    <div className={styles.explorer}>
      <Toolbar>
        <SearchInput
          label="Find a file"
          value={view.search}
          onChange={(text) => change({ search: text.slice(0, 200) })}
        />
        <p className={styles.summary}>
          {summaryOf(review.impact)}{' '}
          <span className={styles.hint}>Point at a file to draw all its imports.</span>
        </p>
        {isOpened && (
          <Button icon={FoldVertical} onClick={() => refold({ fold: 'auto', folded: [], opened: [] })}>
            Fold to fit
          </Button>
        )}
        {hasFolds && (
          <Button icon={UnfoldVertical} onClick={() => refold({ fold: 'none', folded: [], opened: [] })}>
            Unfold all
          </Button>
        )}
        <ShareButton view={view} />
      </Toolbar>
      <p role="status" className={styles.notice}>
        {isUnsaved
          ? 'This view could not be saved, so the address does not hold it. The next change tries again.'
          : notice}
      </p>
      <div className={styles.split}>
        <div className={styles.left}>
          <Picture
            {...{ graph, layout, path, matches }}
            selected={selected?.path}
            viewport={view.viewport}
            onMoved={(viewport) => change({ viewport })}
            onPick={pick}
          />
          <Legend layout={layout} />
        </div>
        <div className={styles.side}>
          <FileList graph={graph} matches={matches} selected={selected?.path} onSelect={select} />
          {selected && (
            <FilePanel
              key={selected.path}
              {...{ review, graph, path }}
              file={selected}
              asked={asked[expanded.indexOf(selected.path)]}
              onSelect={select}
              onExpand={(on) => {
                const others = expanded.filter((other) => other !== selected.path);
                change({ expanded: on ? [...others, selected.path] : others, viewport: undefined });
              }}
              onFold={(folder) => change({ ...foldFolder(view, folder), selected: undefined })}
              onUnfold={(folder) => change(openFolder(view, folder))}
              foldedIn={foldAround(layout, selected.path)}
            />
          )}
        </div>
      </div>
    </div>
  );
}
