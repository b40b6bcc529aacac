import type { JSX } from 'preact';
import browser from 'webextension-polyfill';
import type { Cause } from '../../../core/http/failure';
import { OVERRULABLE } from '../../../core/link/life';
import { isFailure, type LinkStatus } from '../../../core/link/status';
import type { BatchRow } from '../../../core/view/batch-rows';
import { ask } from '../../../platform/messages/ask';
import { formatNumber, t } from '../../../words/catalog';
import { Action } from '../../shared/action';
import { act, order } from '../state';

async function openFirst(batch: number, status: Cause): Promise<void> {
  const { rows } = await ask('rows', { batch, filter: { status }, from: 0, count: 1 });
  if (rows[0]) await browser.tabs.create({ url: rows[0].url });
}

/** A batch's failures by cause, each with what can be done about it. */
export function Failures({
  batch: { id, tally },
  onShow,
}: {
  batch: BatchRow;
  onShow: (cause: Cause) => void;
}): JSX.Element {
  const causes = (Object.keys(tally) as LinkStatus[]).filter(isFailure).filter((cause) => tally[cause]);
  return (
    <ul class="failures">
      {causes.map((cause) => {
        const text = t(`failure_${cause}`);
        return (
          <li key={cause} class="row wrap">
            <button type="button" class="grow cause" title={t('showThese')} onClick={() => onShow(cause)}>
              <b>{formatNumber(tally[cause] ?? 0)}</b> {text}
            </button>
            {(cause === 'signIn' || cause === 'forbidden') && (
              <Action verb="openSite" target={text} onClick={() => act(openFirst(id, cause))} />
            )}
            {cause === 'local' && (
              <Action verb="allow" target={text} onClick={() => order({ on: 'batch', id, action: 'allow', cause })} />
            )}
            {OVERRULABLE.has(cause) && (
              <Action
                verb="saveAnyway"
                target={text}
                onClick={() => order({ on: 'batch', id, action: 'saveAnyway', cause })}
              />
            )}
            <Action
              verb={cause === 'rateLimited' ? 'retryThen' : 'retryThese'}
              target={text}
              onClick={() => order({ on: 'batch', id, action: 'retry', cause })}
            />
          </li>
        );
      })}
    </ul>
  );
}
