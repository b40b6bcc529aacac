import type { JSX } from 'preact';
import { TIMELINE_MS } from '../../../core/host/timeline';
import type { HostRow } from '../../../core/view/host-rows';
import { t } from '../../../words/catalog';

const WIDTH = 600;

/** The last minute: requests as bars, refusals as marks above them, penalties as bands. */
export function Timeline({ host: { bars, penalty }, now }: { host: HostRow; now: number }): JSX.Element {
  const x = (at: number): number => Math.max(0, Math.min(WIDTH, WIDTH * (1 - (now - at) / TIMELINE_MS)));
  const span = (from: number, to: number, top: number, height: number): string =>
    to < now - TIMELINE_MS
      ? ''
      : `M${x(from).toFixed(1)} ${top}h${Math.max(2, x(to) - x(from)).toFixed(1)}v${height}H${x(from).toFixed(1)}z`;
  const ending = (kind: (typeof bars)[number]['ending']): typeof bars => bars.filter((bar) => bar.ending === kind);
  const bands = [...bars.map(({ endedAt = now, penaltyUntil }) => ({ at: endedAt, until: penaltyUntil })), penalty];

  return (
    <svg class="timeline" viewBox={`0 0 ${WIDTH} 16`} preserveAspectRatio="none" role="img">
      <title>{t('timeline', bars.length, ending('refused').length)}</title>
      <path class="band" d={bands.map((band) => (band?.until ? span(band.at, band.until, 0, 16) : '')).join('')} />
      <path
        class="done"
        d={ending(undefined)
          .map(({ at, endedAt = now }) => span(at, endedAt, 7, 9))
          .join('')}
      />
      <path
        class="failed"
        d={ending('failed')
          .map(({ at, endedAt = now }) => span(at, endedAt, 12, 4))
          .join('')}
      />
      <path
        class="deferred"
        d={ending('refused')
          .map(({ endedAt = now }) => (x(endedAt) > 0 ? `M${(x(endedAt) - 5).toFixed(1)} 0h10l-4 6v10h-2v-10z` : ''))
          .join('')}
      />
    </svg>
  );
}
