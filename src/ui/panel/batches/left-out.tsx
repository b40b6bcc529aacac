import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { REASONS, TAKEN_ONE_BY_ONE } from '../../../core/link/left-out';
import type { BatchRow } from '../../../core/view/batch-rows';
import type { LinkFilter } from '../../../core/view/link-rows';
import { ask } from '../../../platform/messages/ask';
import { formatNumber, t } from '../../../words/catalog';
import { Action } from '../../shared/action';
import { act, order } from '../state';
import { useAnswer } from '../../shared/use-answer';

/** What a batch has left out, by reason. Likely actions are taken only one by one, from their rows. */
export function LeftOut({
  batch: { id, leftOut, tally, isSite },
  onShow,
}: {
  batch: BatchRow;
  onShow: (filter: LinkFilter) => void;
}): JSX.Element | null {
  const [isOpen, setOpen] = useState(false);
  if (!tally.leftOut) return null;
  return (
    <details class="left-out" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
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
          {reason === 'outside' && isSite && isOpen && <Outside batch={id} count={leftOut.outside} />}
        </div>
      ))}
    </details>
  );
}

function Outside({ batch, count }: { batch: number; count: number | undefined }): JSX.Element {
  const places = useAnswer(() => ask('outside', { batch }), [batch, count]);
  return (
    <ul class="outside">
      {places?.map(({ pattern, count: links }) => (
        <li key={pattern} class="row">
          <span class="grow clip note" title={pattern}>
            {formatNumber(links)} · {pattern}
          </span>
          <Action verb="include" target={pattern} onClick={() => act(ask('widen', { batch, pattern }))} />
        </li>
      ))}
    </ul>
  );
}
