import type { JSX } from 'preact';
import type { BatchRow } from '../../../core/view/batch-rows';
import { counted, t } from '../../../words/catalog';
import { Action } from '../../shared/action';
import { order } from '../state';

const HOSTS_SHOWN = 3;

/** The paused and held hosts that a batch waits for. */
export function Stuck({ batch: { stuck } }: { batch: BatchRow }): JSX.Element {
  return (
    <>
      {stuck.slice(0, HOSTS_SHOWN).map(({ host, isPaused, links }) => (
        <div key={host} class="row stuck">
          <p class="grow">{t(isPaused ? 'stuckPaused' : 'stuckHeld', host, counted('links', links))}</p>
          <Action
            verb="resume"
            target={t('linksAt', host)}
            onClick={() => order({ on: 'host', key: host, action: 'resume' })}
          />
        </div>
      ))}
      {stuck.length > HOSTS_SHOWN && <p class="note">{t('problemsMore', stuck.length - HOSTS_SHOWN)}</p>}
    </>
  );
}
