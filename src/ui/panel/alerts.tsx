import type { JSX } from 'preact';
import { ask } from '../../platform/messages/ask';
import type { Status } from '../../protocol';
import { batchName } from '../../words/batches';
import { counted, t } from '../../words/catalog';
import { describeNextTry } from '../../words/hosts';
import { Notice } from '../shared/notice';
import { SiteAccess } from '../shared/site-access';
import { Action } from '../shared/action';
import { act, now, order, workerError } from './state';

/** What stops all work at once. */
export function Alerts({ status }: { status: Status | undefined }): JSX.Element {
  return (
    <>
      <SiteAccess />
      {workerError.value && (
        <Notice urgent text={workerError.value}>
          {!status && <Action verb="retry" onClick={() => act(Promise.resolve())} />}
        </Notice>
      )}
      {status?.storageWorks === false && (
        <Notice urgent text={t('storageFailed')}>
          <Action verb="resume" onClick={() => act(ask('retryStorage', undefined))} />
        </Notice>
      )}
      {status?.storeLost && (
        <Notice urgent text={t('storeLost')}>
          <Action verb="understood" onClick={() => act(ask('acceptLoss', undefined))} />
        </Notice>
      )}
      {status?.isAllPaused && <Notice text={t('allPaused')} />}
      {status?.removed.map((batch) => (
        <div key={batch.id} class="row card removed">
          <p class="grow clip" role="status">
            {t('removed', batchName(batch))}
          </p>
          <Action
            verb="undo"
            target={t('removed', batchName(batch))}
            onClick={() => act(ask('undoRemove', { batch: batch.id }))}
          />
        </div>
      ))}
      {status?.outage && (
        <Notice text={t('outage', counted('hosts', status.outage.hosts))}>
          <Action verb="tryNow" onClick={() => order({ on: 'network', action: 'resume' })} />
          <Action verb="skip" onClick={() => order({ on: 'network', action: 'skip' })} />
          <span class="note">{describeNextTry(status.outage.nextTryAt, now.value)}</span>
        </Notice>
      )}
    </>
  );
}
