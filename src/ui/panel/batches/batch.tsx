import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { totalOf } from '../../../core/link/status';
import type { BatchAction } from '../../../core/queue/commands';
import { countOf, type BatchRow } from '../../../core/view/batch-rows';
import type { LinkFilter } from '../../../core/view/link-rows';
import { ask } from '../../../platform/messages/ask';
import { batchName, describeEnding, describeOutlook, describeTally } from '../../../words/batches';
import { counted, t } from '../../../words/catalog';
import { IconButton } from '../../shared/icon';
import { ProgressBar } from '../progress-bar';
import { act, now, order, status } from '../state';
import { BatchNotices } from './batch-notices';
import { Export } from './export';
import { Failures } from './failures';
import { Keeping } from './keeping';
import { Links } from './links';
import { Stuck } from './stuck';

export function Batch({ batch, startsOpen }: { batch: BatchRow; startsOpen: boolean }): JSX.Element {
  const [chosen, setOpen] = useState<boolean>();
  const [wanted, setFilter] = useState<LinkFilter>();
  // What has been mended leaves nothing to show.
  const filter = wanted && countOf(batch, wanted) > 0 ? wanted : undefined;
  if (wanted && !filter) setFilter(undefined);
  const open = chosen ?? startsOpen;
  const [cancelling, setCancelling] = useState(false);
  const show = (only: LinkFilter): void => {
    setFilter(only);
    setOpen(true);
  };
  const { id, progress, state, unwritten } = batch;
  const ended = state === 'ended';
  const name = batchName(batch);
  const command = (action: BatchAction): void => {
    if (action === 'cancel' && unwritten > 0) setCancelling(true);
    else order({ on: 'batch', id, action });
  };
  const button = (action: 'pause' | 'resume' | 'cancel' | 'retry'): JSX.Element => (
    <IconButton icon={action} label={t('actionOn', t(action), name)} onClick={() => command(action)} />
  );

  return (
    <article class="card stack batch" aria-label={name}>
      <div class="row">
        <h3 class="grow clip" title={name}>
          {name}
        </h3>
        <span class="note">{counted('links', totalOf(progress) - batch.steps)}</span>
        {progress.left > 0 && !status.value?.isAllPaused && button(state === 'paused' ? 'resume' : 'pause')}
        {!ended && button('cancel')}
        {ended && progress.failed + progress.cancelled > 0 && button('retry')}
        {ended && <IconButton icon="remove" label={t('remove')} onClick={() => act(ask('remove', { batch: id }))} />}
        <IconButton icon="more" label={t('linksOf', name)} expanded={open} onClick={() => setOpen(!open)} />
      </div>
      {ended ? (
        <p>{describeEnding(batch)}</p>
      ) : (
        <>
          <ProgressBar progress={progress} label={t('batchProgress', name)} />
          <div>
            <p>{describeTally(batch)}</p>
            <p class="note">{describeOutlook(batch, now.value)}</p>
          </div>
          <Stuck batch={batch} />
        </>
      )}
      <BatchNotices batch={batch} cancelling={cancelling} onDecided={() => setCancelling(false)} onShow={show} />
      {progress.failed > 0 && <Failures batch={batch} onShow={(cause) => show({ status: cause })} />}
      <Keeping batch={batch} onShow={show} />
      {open && <Links batch={batch} filter={filter} onFilter={setFilter} />}
      {open && <Export batch={batch} />}
    </article>
  );
}
