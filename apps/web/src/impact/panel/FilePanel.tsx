import type { Review } from '@precedent/contracts';
import { FoldVertical, UnfoldVertical, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton, Path, plural, Prose, Text } from '../../ui/index.js';
import { Mark } from '../Mark.js';
import { folderOf, isWithin, nameOf } from '../model/folders.js';
import type { Graph, GraphFile } from '../model/graph.js';
import type { Asked } from '../use-graph.js';
import { Expand, ExpandOutcome } from './Expand.js';
import { FileHistory } from './FileHistory.js';
import styles from './Panel.module.css';
import { Part } from './Part.js';

interface FilePanelProps {
  review: Review;
  graph: Graph;
  file: GraphFile;
  /** From the change to this file. */
  path: readonly string[];
  /** Undefined unless the file is expanded. */
  asked: Asked | undefined;
  foldedIn: string | undefined;
  onSelect: (path: string | undefined) => void;
  onExpand: (on: boolean) => void;
  onFold: (folder: string) => void;
  onUnfold: (folder: string) => void;
}

export function FilePanel(props: FilePanelProps): ReactNode {
  const { review, graph, file, path, asked, foldedIn, onSelect, onExpand, onFold, onUnfold } = props;
  const folder = folderOf(file.path);
  const mayFold = [...graph.files.values()].some(
    (other) => other !== file && other.column === file.column && isWithin(other.path, folder),
  );
  return (
    <section aria-label="Selected file" className={styles.panel}>
      <div className={styles.head}>
        <Mark shape={file.risk} />
        <h2>
          <span className="muted">
            <Text>{folder && `${folder}/`}</Text>
          </span>
          <Text>{nameOf(file.path)}</Text>
        </h2>
        <IconButton icon={X} label="Clear the selection" onClick={() => onSelect(undefined)} />
      </div>
      <Part title={file.risk === 'unrated' ? 'Why it has no colour' : `Why it is ${file.risk}`}>
        {file.relation === 'added' && (
          <li>It is outside what the review traced, so only its history is known.</li>
        )}
        {/* What makes a file red, and not amber, comes last in the review. */}
        {(file.risk === 'red' ? file.reasons.toReversed() : file.reasons).map((reason) => (
          <li key={reason}>
            <Prose>{reason}</Prose>
          </li>
        ))}
        {file.flags > 0 && (
          <li className={styles.flagged}>
            <Mark shape="flag" /> It broke a team rule in {plural(file.flags, 'past review')}.
          </li>
        )}
      </Part>
      {file.relation !== 'changed' && <Steps graph={graph} path={path} onSelect={onSelect} />}
      <div className={styles.actions}>
        <Expand reviewId={review.id} asked={asked} onExpand={onExpand} />
        {foldedIn !== undefined ? (
          <Button small icon={UnfoldVertical} onClick={() => onUnfold(foldedIn)}>
            Unfold folder
          </Button>
        ) : (
          mayFold && (
            <Button small icon={FoldVertical} onClick={() => onFold(folder)}>
              Fold folder
            </Button>
          )
        )}
      </div>
      <ExpandOutcome asked={asked} />
      <FileHistory review={review} path={file.path} />
    </section>
  );
}

function Steps({ graph, path, onSelect }: Pick<FilePanelProps, 'graph' | 'path' | 'onSelect'>): ReactNode {
  const steps = path.toReversed();
  const verbOf = (step: string, at: number): string => {
    const before = steps[at - 1];
    if (before === undefined) return '';
    return graph.imports.get(before)?.has(step) && graph.files.get(before)?.relation !== 'dependency'
      ? 'imports'
      : 'imported by';
  };
  return (
    <Part title="Path to the change">
      {steps.length === 0 && (
        <li className="muted">It goes through files that the review had no room to list.</li>
      )}
      {steps.map((step, at) => (
        <li key={step} className={styles.step}>
          <button type="button" onClick={() => onSelect(step)}>
            <Mark shape={graph.files.get(step)?.risk ?? 'unrated'} />
            {at > 0 && <span className="muted">{verbOf(step, at)}</span>}
            <Path path={step} />
          </button>
        </li>
      ))}
    </Part>
  );
}
