import type { FileCoverage, Review } from '@precedent/contracts';
import type { ReactNode } from 'react';
import { STAGE_NAMES } from '../reviews/live/steps.js';
import { useSession } from '../shell/index.js';
import {
  Badge,
  count,
  dollars,
  duration,
  ExternalLink,
  PageBody,
  Path,
  plural,
  Section,
  Text,
  type Tone,
} from '../ui/index.js';
import { Problems } from './Overview.js';
import styles from './Receipt.module.css';

const COVERAGE: Record<FileCoverage['status'], { label: string; tone: Tone; rank: number }> = {
  failed: { label: 'Not reviewed', tone: 'red', rank: 0 },
  reviewed: { label: 'Reviewed', tone: 'neutral', rank: 1 },
  cached: { label: 'Reused', tone: 'blue', rank: 2 },
  skipped: { label: 'Skipped', tone: 'neutral', rank: 3 },
};

export function Receipt({ review }: { review: Review }): ReactNode {
  const { id, files, model, traceId, timingsMs } = review;
  const { traceUrl } = useSession();
  const { total = 0, ...stages } = timingsMs;
  const groups = Map.groupBy(
    files.toSorted((a, b) => COVERAGE[a.status].rank - COVERAGE[b.status].rank),
    ({ status, reason = '' }) => `${status} ${reason}`,
  );
  const order = [...STAGE_NAMES.keys()];
  return (
    <section aria-label="Receipt" tabIndex={0} className={styles.receipt}>
      <PageBody narrow>
        <Problems review={review} />
        <Figures review={review} />
        <Section title="Time" aside="Some stages overlap.">
          <dl className={styles.stages}>
            {Object.entries(stages)
              .sort(([a], [b]) => order.indexOf(a) - order.indexOf(b))
              .map(([stage, ms]) => (
                <div key={stage}>
                  <dt>{STAGE_NAMES.get(stage) ?? stage}</dt>
                  <dd>
                    <span>
                      <i style={{ width: `${Math.min((100 * ms) / (total || 1), 100)}%` }} />
                    </span>
                    {duration(ms)}
                  </dd>
                </div>
              ))}
          </dl>
        </Section>
        <Section title="Identifiers">
          <dl className={styles.stages}>
            <div>
              <dt>Review</dt>
              <dd>
                <code>{id}</code>
              </dd>
            </div>
            <div>
              <dt>Trace</dt>
              <dd>
                {traceId ? (
                  <ExternalLink href={traceUrl?.replaceAll('{traceId}', encodeURIComponent(traceId))}>
                    <code>{traceId}</code>
                  </ExternalLink>
                ) : (
                  'None was recorded.'
                )}
              </dd>
            </div>
          </dl>
        </Section>
        {files.length > 0 && (
          <Section title="Files" aside="Every changed file is accounted for.">
            {[...groups].map(
              ([key, [first, ...others]]) =>
                first && (
                  <div key={key} className={styles.files}>
                    <p>
                      <Badge tone={COVERAGE[first.status].tone}>
                        {first.status === 'reviewed' && model === null
                          ? 'Checked'
                          : COVERAGE[first.status].label}
                      </Badge>
                      <span className="muted">
                        {plural(others.length + 1, 'file')}. <Text>{first.reason ?? ''}</Text>
                      </span>
                    </p>
                    <ul>
                      {[first, ...others].map(({ path, reuse }) => (
                        <li key={path}>
                          <Path path={path} />
                          {reuse && reuse.reused > 0 && (
                            <small>
                              {reuse.reused} of {plural(reuse.units, 'unit')} reused
                            </small>
                          )}
                        </li>
                      ))}
                    </ul>
                  </div>
                ),
            )}
          </Section>
        )}
      </PageBody>
    </section>
  );
}

function Figures({ review: { files, usage, timingsMs, model } }: { review: Review }): ReactNode {
  const having = (status: FileCoverage['status']): number =>
    files.filter((file) => file.status === status).length;
  const { units, reused, near } = usage.reuse;
  const gaps = [
    having('failed') > 0 && `${count(having('failed'))} not reviewed`,
    having('skipped') > 0 && `${count(having('skipped'))} skipped`,
    model === null && 'none by a model',
  ];
  const figures = [
    [
      'Files covered',
      `${count(having('reviewed') + having('cached'))} of ${count(files.length)}`,
      gaps.filter(Boolean).join(', '),
    ],
    [
      'Units reused',
      units > 0 ? `${count(reused)} of ${count(units)}` : '–',
      units === 0
        ? 'the cache was not used'
        : near > 0
          ? `${count(near)} more read only where they differ`
          : '',
    ],
    [
      'Time',
      timingsMs.total === undefined ? '–' : duration(timingsMs.total),
      plural(usage.modelCalls, 'model call'),
    ],
    [
      'Cost',
      dollars(usage.costUsd),
      `${count(usage.inputTokens)} tokens in${usage.cacheReadTokens > 0 ? ` (${count(usage.cacheReadTokens)} cached)` : ''}, ${count(usage.outputTokens)} out`,
    ],
  ];
  return (
    <dl className={styles.figures}>
      {figures.map(([name, value, note]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
          <dd>{note}</dd>
        </div>
      ))}
    </dl>
  );
}
