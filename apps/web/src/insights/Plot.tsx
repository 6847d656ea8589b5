import { type ReactNode, useId } from 'react';
import { axisOf } from './axis.js';
import styles from './Insights.module.css';
import type { Measure, Reading } from './measures.js';
import { type Bucket, shortDay } from './periods.js';

const [TOP, FLOOR, HEIGHT] = [8, 118, 138];

interface PlotProps {
  measure: Measure;
  buckets: readonly Bucket[];
  /** The bucket under the pointer, in this plot or another. */
  at: number | undefined;
  onPoint: (at: number | undefined) => void;
}

/** Bars for amounts and a line for shares. Across, it is laid out in percentages, so it fits any width unmeasured. */
export function Plot({ measure, buckets, at, onPoint }: PlotProps): ReactNode {
  const hatch = useId();
  const readings = buckets.map(measure.read);
  const axis = axisOf(measure.unit, Math.max(0, ...readings.map(({ value }) => value ?? 0)));
  const x = (index: number): string => `${(100 * index) / buckets.length}%`;
  const y = (value: number): number => FLOOR - ((FLOOR - TOP) * value) / (axis.at(-1)?.value ?? 1);
  const isEmpty = readings.every(
    ({ value, isUnsure }) => !isUnsure && (measure.unit === 'share' ? value === undefined : value === 0),
  );
  const dated = [0, Math.floor(buckets.length / 2), buckets.length - 1];

  const bar = ({ value, isUnsure }: Reading, index: number): ReactNode => {
    if (value === undefined)
      return (
        isUnsure && (
          <text key={index} x={x(index + 0.5)} y={FLOOR - 4} textAnchor="middle">
            ?
          </text>
        )
      );
    const height = value > 0 ? Math.max(1.5, FLOOR - y(value)) : 0;
    return (
      <rect
        key={index}
        className={isUnsure ? styles.unsureBar : styles.bar}
        fill={isUnsure ? `url(#${hatch})` : undefined}
        x={x(index + 0.16)}
        width={x(0.68)}
        y={FLOOR - height}
        height={height}
        rx={1.5}
      />
    );
  };
  // The line joins neighbours only, so a gap in the data is a gap in the line.
  const segment = ({ value, isUnsure }: Reading, index: number): ReactNode => {
    const next = readings[index + 1];
    if (value === undefined || next?.value === undefined || isUnsure || next.isUnsure) return null;
    return (
      <line
        key={index}
        className={styles.line}
        x1={x(index + 0.5)}
        y1={y(value)}
        x2={x(index + 1.5)}
        y2={y(next.value)}
      />
    );
  };
  const point = ({ value, isUnsure }: Reading, index: number): ReactNode =>
    value !== undefined && (
      <circle
        key={index}
        className={isUnsure ? styles.unsurePoint : styles.bar}
        cx={x(index + 0.5)}
        cy={y(value)}
        r={2.75}
      />
    );

  return (
    <svg
      role="img"
      aria-label={`${measure.name} over time. The table has the same figures.`}
      className={styles.plot}
      height={HEIGHT}
      onPointerMove={({ clientX, currentTarget }) => {
        const { left, width } = currentTarget.getBoundingClientRect();
        onPoint(
          Math.max(0, Math.min(buckets.length - 1, Math.floor((buckets.length * (clientX - left)) / width))),
        );
      }}
      onPointerLeave={() => {
        onPoint(undefined);
      }}
    >
      <pattern id={hatch} width={4} height={4} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <rect width={1.5} height={4} className={styles.bar} />
      </pattern>
      {at !== undefined && <rect className={styles.pointed} x={x(at)} width={x(1)} y={0} height={FLOOR} />}
      {isEmpty && (
        <text x="50%" y={FLOOR / 2 + 8} textAnchor="middle">
          None in this period
        </text>
      )}
      {axis.slice(0, isEmpty ? 1 : undefined).map(({ value, label }) => (
        <g key={value} transform={`translate(0 ${Math.round(y(value)) + 0.5})`}>
          <line x2="100%" className={value === 0 ? styles.floor : styles.rule} />
          <text x={-6} dy="0.33em" textAnchor="end">
            {label}
          </text>
        </g>
      ))}
      {measure.unit === 'share' ? (
        <>
          {readings.map(segment)}
          {readings.map(point)}
        </>
      ) : (
        readings.map(bar)
      )}
      {dated.map((index, place) => (
        <text
          key={place}
          x={x(index + place / 2)}
          y={HEIGHT - 3}
          textAnchor={place === 0 ? 'start' : place === 1 ? 'middle' : 'end'}
        >
          {shortDay(buckets[index]?.[place === 2 ? 'to' : 'from'] ?? '')}
        </text>
      ))}
    </svg>
  );
}
