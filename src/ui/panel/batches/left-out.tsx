import type { JSX } from 'preact';
import { REASONS, TAKEN_ONE_BY_ONE } from '../../../core/link/left-out';
import type { BatchRow } from '../../../core/view/batch-rows';
import type { LinkFilter } from '../../../core/view/link-rows';
import { formatNumber, t } from '../../../words/catalog';
import { Action } from '../action';
import { order } from '../state';

/** What a batch has left out, by reason. Likely actions are taken only one by one, from their rows. */
export function LeftOut({
  batch: { id, leftOut, tally },
  onShow,
}: {
  batch: BatchRow;
  onShow: (filter: LinkFilter) => void;
}): JSX.Element | null {
  if (!tally.leftOut) return null;
  return (
    <details class="left-out">
      <summary>{t('leftOutWhy', tally.leftOut)}</summary>
      {REASONS.filter((reason) => leftOut[reason]).map((reason) => (
        <div key={reason} class="row wrap">
          <p class="grow note">
            {formatNumber(leftOut[reason] ?? 0)} · {t(`reason_${reason}`)}
          </p>
          <Action verb="showThese" target={t(`reason_${reason}`)} onClick={() => onShow({ reason })} />
          {!TAKEN_ONE_BY_ONE.includes(reason) && (
            <Action
              verb="takeThese"
              target={t(`reason_${reason}`)}
              onClick={() => order({ on: 'leftOut', id, reason })}
            />
          )}
        </div>
      ))}
    </details>
  );
}
