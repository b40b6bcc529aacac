import type { JSX } from 'preact';
import type { GapPoint } from '../../../core/host/timeline';
import { t } from '../../../words/catalog';
import { formatDuration, formatRoughly } from '../../../words/units';

const [WIDTH, HEIGHT] = [300, 70];

/** A host's gap and its floor, from the first point until `end`. The scale is by square root, so spikes leave room. */
export function GapChart({ points, end, now }: { points: readonly GapPoint[]; end: number; now: number }): JSX.Element {
  const start = points[0]?.[0] ?? end;
  const mostMs = Math.max(1, ...points.map(([, gapMs]) => gapMs));
  const x = (at: number): string => ((WIDTH * (at - start)) / Math.max(1, end - start)).toFixed(1);
  const y = (ms: number): string => (HEIGHT - (HEIGHT - 4) * Math.sqrt(ms / mostMs)).toFixed(1);
  const steps = (nth: 1 | 2): string =>
    `${points.map((point, index) => `${index ? 'H' : 'M'}${x(point[0])}${index ? 'V' : ' '}${y(point[nth])}`).join('')}H${WIDTH}`;

  return (
    <figure class="chart note">
      <figcaption class="row wrap">
        <span class="grow">{t('chartMost', formatDuration(mostMs))}</span>
        <span class="key gap">{t('chartGap')}</span>
        <span class="key floor">{t('chartFloor')}</span>
      </figcaption>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
        <path class="gap" d={steps(1)} />
        <path class="floor" d={steps(2)} />
      </svg>
      <p class="row">
        <span class="grow">{t('ago', formatRoughly(now - start))}</span>
        {end < now ? t('ago', formatRoughly(now - end)) : t('chartNow')}
      </p>
    </figure>
  );
}
