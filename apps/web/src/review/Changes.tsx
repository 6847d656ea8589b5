import type { Review, ReviewDiff } from '@precedent/contracts';
import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useDeferredValue, useEffect, useEffectEvent, useMemo, useState } from 'react';
import { explain } from '../api/api-error.js';
import { useMay } from '../shell/index.js';
import { Callout, Loading, toast, useKeys, useParam } from '../ui/index.js';
import styles from './Changes.module.css';
import { FileSheet } from './diff/FileSheet.js';
import { Scroller } from './diff/Lines.js';
import { type Sheet, sheetsOf } from './diff/sheets.js';
import { cardId } from './findings/FindingCard.js';
import { VerdictKeys } from './findings/VerdictBar.js';
import { useStandings } from './findings/verdicts.js';
import { Outline } from './Outline.js';
import { Overview } from './Overview.js';

const FIRST_FILES = 12;

interface Props {
  review: Review;
  diff: UseQueryResult<ReviewDiff>;
  verdictsError: unknown;
}

export function Changes({ review, diff, verdictsError }: Props): ReactNode {
  const files = diff.data?.files;
  const sheets = useMemo(() => sheetsOf(review, files ?? []), [review, files]);
  if (diff.isLoading) return <Loading label="Loading the diff" />;
  return (
    <Sheets sheets={sheets}>
      {diff.isError && <Callout tone="amber">The diff is not shown. {explain(diff.error)}</Callout>}
      {Boolean(verdictsError) && (
        <Callout tone="amber">Earlier verdicts are not shown. {explain(verdictsError)}</Callout>
      )}
      <Overview review={review} description={diff.data?.description} />
    </Sheets>
  );
}

function Sheets({ sheets, children }: { sheets: readonly Sheet[]; children: ReactNode }): ReactNode {
  const [scroller, setScroller] = useState<HTMLElement | null>(null);
  const scrollingPart = useMemo(
    () =>
      scroller && getComputedStyle(scroller).overflowY === 'visible' ? scroller.closest('main') : scroller,
    [scroller],
  );
  const [selected, setSelected] = useParam('finding');
  const mayJudge = useMay('reviewer', useStandings().scope);
  const findings = sheets.flatMap((sheet) => sheet.findings);
  const at = findings.findIndex(({ id }) => id === selected);
  // The first files are shown before the rest are drawn, unless the address names a finding, which may be anywhere.
  const drawn = useDeferredValue(sheets, selected ? sheets : sheets.slice(0, FIRST_FILES));

  const show = (id: string | undefined): void => {
    if (!id) return;
    setSelected(id);
    // After the file has unfolded.
    requestAnimationFrame(() => {
      const card = document.getElementById(cardId(id));
      card?.scrollIntoView({ block: 'center' });
      if (!card?.contains(document.activeElement)) card?.focus({ preventScroll: true });
    });
  };
  const showLinked = useEffectEvent(() => show(findings[at]?.id));
  useEffect(() => showLinked(), []);
  useKeys([
    { keys: 'j', does: 'Next finding', run: () => show(findings[Math.min(at + 1, findings.length - 1)]?.id) },
    { keys: 'k', does: 'Previous finding', run: () => show(findings[Math.max(at - 1, 0)]?.id) },
  ]);
  const pickFirst = (): void => toast('Pick a finding first, with j or k.');

  return (
    <div className={styles.changes}>
      {mayJudge && at < 0 && findings.length > 0 && (
        <VerdictKeys accept={pickFirst} reject={pickFirst} undo={pickFirst} />
      )}
      {sheets.length > 0 && <Outline sheets={drawn} selected={selected} onSelect={show} />}
      <section ref={setScroller} aria-label="Changes" tabIndex={0} className={styles.scroller}>
        <div className={styles.sheets}>
          {children}
          <Scroller value={scrollingPart}>
            {drawn.map((sheet) => (
              <FileSheet
                key={sheet.path}
                sheet={sheet}
                selected={sheet.findings.some(({ id }) => id === selected) ? selected : undefined}
              />
            ))}
          </Scroller>
        </div>
      </section>
    </div>
  );
}
