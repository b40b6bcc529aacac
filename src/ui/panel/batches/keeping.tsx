import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { BatchRow } from '../../../core/view/batch-rows';
import type { LinkFilter } from '../../../core/view/link-rows';
import { askToWrite } from '../../../platform/chosen-folders';
import { changesAddress } from '../../../platform/library-page';
import { ask } from '../../../platform/messages/ask';
import { batchName, describeKind, describeRun, NEWS } from '../../../words/batches';
import { t } from '../../../words/catalog';
import { Action } from '../../shared/action';
import { OpenFile } from '../../shared/open-file';
import { showInFolder } from '../../shared/show-in-folder';
import { act, now, status } from '../state';
import { IS_FOR_ACCESS, LastingAccess, Repeat, Runs } from './schedule';
import { Verified, type Verification } from './verify';

/** The panel knows the queue's time only roughly. */
const CLOCK_SLACK_MS = 1000;

const FILTERS: Record<(typeof NEWS)[number], LinkFilter> = {
  added: { isNew: true },
  changed: { status: 'changed' },
  gone: { status: 'gone' },
  refreshed: { status: 'refreshed' },
};

/** What a check has found, and the ways to check again. */
export function Keeping({ batch, onShow }: { batch: BatchRow; onShow: (filter: LinkFilter) => void }): JSX.Element {
  const { id, state, checkTrouble } = batch;
  const news = checkTrouble ? undefined : batch.news;
  const kinds = NEWS.filter((kind) => news?.[kind]);
  const [verdict, setVerdict] = useState<Verification>();
  const [hasScheduled, setScheduled] = useState(false);
  // A permission that has lapsed can be asked for only within a click.
  const allowed = (): Promise<void> => (batch.isInChosenFolder ? askToWrite(batch.folder) : Promise.resolve());
  async function verify(): Promise<void> {
    await allowed();
    setVerdict('reading');
    setVerdict(await ask('verify', { batch: id }).finally(() => setVerdict(undefined)));
  }
  const isOnDisk = !batch.isInChosenFolder && batch.progress.done > batch.steps;
  const source = status.value?.sources.find((one) => one.batch === id);
  return (
    <>
      {kinds.length > 0 && (
        <div class="chips">
          {kinds.map((kind) => (
            <button key={kind} type="button" title={t('showThese')} onClick={() => onShow(FILTERS[kind])}>
              {news && describeKind(kind, news)}
            </button>
          ))}
          {Boolean(news?.changed) && source && (
            <a
              class="quiet"
              href={changesAddress(batch.folder, source.latest.at - now.value + Date.now() - CLOCK_SLACK_MS)}
              target="_blank"
            >
              {t('seeChanges')}
            </a>
          )}
        </div>
      )}
      {state === 'ended' && (
        <div class="row wrap ways-on">
          {news && kinds.length === 0 && <span class="grow">{describeRun({ news, missed: batch.missed })}</span>}
          {isOnDisk && batch.contents && <OpenFile path={batch.contents} target={batchName(batch)} />}
          {isOnDisk && (
            <Action
              verb="showInFolder"
              target={batchName(batch)}
              onClick={() => void showInFolder(batch.archives.at(-1) ?? `${batch.folder}/`)}
            />
          )}
          <Action
            verb="checkAgain"
            target={batchName(batch)}
            onClick={() => act(allowed().then(() => ask('checkAgain', { batch: id })))}
          />
          {batch.isInChosenFolder && <Action verb="verify" target={batchName(batch)} onClick={() => act(verify())} />}
          <span onChange={() => setScheduled(true)}>
            <Repeat batch={id} name={batchName(batch)} period={source?.period} />
          </span>
        </div>
      )}
      {source?.period && batch.isInChosenFolder && (hasScheduled || IS_FOR_ACCESS) && (
        <LastingAccess folder={batch.folder} />
      )}
      {source && (source.period ?? source.runs.length > 0) && <Runs source={source} />}
      {verdict && <Verified batch={id} found={verdict} />}
    </>
  );
}
