import { Maximize, Minus, Plus } from 'lucide-react';
import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
} from 'react';
import { IconButton, Path, plural, useKeys } from '../../ui/index.js';
import styles from '../Impact.module.css';
import type { Graph } from '../model/graph.js';
import { fileOf, type Layout } from '../model/layout.js';
import type { Card } from '../model/card.js';
import type { Viewport } from '../model/viewport.js';
import { sceneOf } from './scene.js';
import { Stage } from './stage.js';

const ZOOM_STEP = 1.35;
const PANS: Partial<Record<string, [number, number]>> = {
  ArrowLeft: [-80, 0],
  ArrowRight: [80, 0],
  ArrowUp: [0, -80],
  ArrowDown: [0, 80],
};

interface PictureProps {
  graph: Graph;
  layout: Layout;
  path: readonly string[];
  selected: string | undefined;
  matches: ReadonlySet<string> | undefined;
  /** Undefined keeps the whole picture in view. */
  viewport: Viewport | undefined;
  onMoved: (viewport: Viewport | undefined) => void;
  onPick: (card: Card | undefined) => void;
}

export function Picture({
  graph,
  layout,
  path,
  selected,
  matches,
  viewport,
  onMoved,
  onPick,
}: PictureProps): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const stage = useRef<Stage>(undefined);
  const [pointedAt, setPointedAt] = useState<Card>();
  const pointed = pointedAt && layout.cards.includes(pointedAt) ? pointedAt : undefined;
  const scene = useMemo(
    () => sceneOf(graph, layout, { path, selected, matches, pointed }),
    [graph, layout, path, selected, matches, pointed],
  );

  const moved = useEffectEvent(onMoved);
  const open = useEffectEvent((element: HTMLCanvasElement) => new Stage(element, scene, viewport, moved));
  useEffect(() => {
    stage.current = canvas.current ? open(canvas.current) : undefined;
    return () => stage.current?.close();
  }, []);
  useEffect(() => stage.current?.show(scene), [scene]);
  useEffect(() => stage.current?.lookAt(viewport), [viewport]);

  // A saved view keeps its viewport. Only what is selected or searched for afterwards is brought into sight.
  const seen = useRef({ selected, matches });
  useEffect(() => {
    const before = seen.current;
    seen.current = { selected, matches };
    const found = [...(matches ?? [])].flatMap((file) => scene.layout.cardOf.get(file) ?? []);
    if (selected !== before.selected && scene.selected) stage.current?.reveal(scene.selected, scene.path);
    else if (matches === before.matches) return;
    else if (found.length > 0) stage.current?.frameAll(found);
  }, [selected, matches, scene]);

  const zoomIn = (): void => stage.current?.zoomBy(ZOOM_STEP);
  const zoomOut = (): void => stage.current?.zoomBy(1 / ZOOM_STEP);
  const fit = (): void => onMoved(undefined);
  useKeys([
    { keys: '+', does: 'Zoom in', run: zoomIn },
    { keys: '-', does: 'Zoom out', run: zoomOut },
    { keys: '0', does: 'Fit the graph', run: fit },
  ]);
  const pan = (event: KeyboardEvent): void => {
    const by = PANS[event.key];
    if (!by) return;
    event.preventDefault();
    stage.current?.panBy(...by);
  };

  return (
    <div className={styles.picture}>
      <canvas
        ref={canvas}
        role="img"
        aria-label="Impact graph. The arrow keys pan it, and the list of files holds all that it shows."
        tabIndex={0}
        data-pointing={pointed !== undefined}
        onKeyDown={pan}
        onClick={({ nativeEvent }) => onPick(stage.current?.cardAt(nativeEvent))}
        onPointerMove={({ nativeEvent, buttons }) => {
          if (buttons === 0) setPointedAt(stage.current?.cardAt(nativeEvent));
        }}
        onPointerLeave={() => setPointedAt(undefined)}
      />
      {pointed && (
        <p aria-hidden className={styles.pointed}>
          <Path path={fileOf(pointed)?.path ?? `${pointed.folder || '.'}/`} />
          {!fileOf(pointed) && (
            <span className="muted">{plural(pointed.files.length, 'file')}. Click to unfold.</span>
          )}
        </p>
      )}
      <div className={styles.zoom}>
        <IconButton icon={Plus} label="Zoom in" onClick={zoomIn} />
        <IconButton icon={Minus} label="Zoom out" onClick={zoomOut} />
        <IconButton icon={Maximize} label="Fit the graph" onClick={fit} />
      </div>
    </div>
  );
}
