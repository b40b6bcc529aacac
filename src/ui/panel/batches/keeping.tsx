import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { PERIODS, type Period } from '../../../core/source/watch';
import type { BatchRow } from '../../../core/view/batch-rows';
import type { LinkFilter } from '../../../core/view/link-rows';
import { askToWrite } from '../../../platform/chosen-folders';
import { ask } from '../../../platform/messages/ask';
import type { WatchRow } from '../../../protocol';
import { batchName, NEWS } from '../../../words/batches';
import { counted, line, t } from '../../../words/catalog';
import { formatMoment } from '../../../words/units';
import { Notice } from '../../shared/notice';
import { Action } from '../action';
import { OpenFile } from '../open-file';
import { showInFolder } from '../show-in-folder';
import { act, now, status } from '../state';

const FILTERS: Record<(typeof NEWS)[number], LinkFilter> = {
  added: { isNew: true },
  changed: { status: 'changed' },
  gone: { status: 'gone' },
};

/** What a check has found, and the ways to check again. */
export function Keeping({ batch, onShow }: { batch: BatchRow; onShow: (filter: LinkFilter) => void }): JSX.Element {
  const { id, news, state } = batch;
  const kinds = NEWS.filter((kind) => news?.[kind]);
  const [verdict, setVerdict] = useState<{ text: string; isWrong?: boolean }>();
  // A permission that has lapsed can be asked for only within a click.
  const allowed = (): Promise<void> => (batch.isInChosenFolder ? askToWrite(batch.folder) : Promise.resolve());
  async function verify(): Promise<void> {
    await allowed();
    setVerdict({ text: t('verifying') });
    const { good, wrong, paths } = await ask('verify', { batch: id }).finally(() => setVerdict(undefined));
    setVerdict({
      text: line(counted('verified', good), wrong > 0 && t('unverified', wrong, paths.join(', '))),
      isWrong: wrong > 0,
    });
  }
  const isOnDisk = !batch.isInChosenFolder && batch.progress.done > batch.steps;
  const period = status.value?.watches.find((watch) => watch.batch === id)?.period;
  return (
    <>
      {kinds.length > 0 && (
        <div class="chips">
          {kinds.map((kind) => (
            <button key={kind} type="button" title={t('showThese')} onClick={() => onShow(FILTERS[kind])}>
              {t(`news_${kind}`, news?.[kind] ?? 0)}
            </button>
          ))}
        </div>
      )}
      {state === 'ended' && (
        <div class="row wrap ways-on">
          {news && kinds.length === 0 && <span class="grow">{t('noNews')}</span>}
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
          <Repeat batch={id} name={batchName(batch)} period={period} />
        </div>
      )}
      {verdict && (verdict.isWrong ? <Notice urgent text={verdict.text} /> : <p role="status">{verdict.text}</p>)}
    </>
  );
}

export function Watched({ watches }: { watches: WatchRow[] }): JSX.Element {
  return (
    <section class="stack">
      <h2>{t('headingWatched')}</h2>
      {watches.map((watch) => {
        const { batch, period, lastAt, nextAt } = watch;
        return (
          <div key={batch} class="card row watch">
            <div class="grow">
              <h3 class="clip">{batchName(watch)}</h3>
              <p class="note">
                {line(
                  t('lastRun', formatMoment(lastAt, now.value)),
                  nextAt > now.value ? t('nextRun', formatMoment(nextAt, now.value)) : t('nextRunAfter'),
                )}
              </p>
            </div>
            <Repeat batch={batch} name={batchName(watch)} period={period} />
          </div>
        );
      })}
    </section>
  );
}

function Repeat({ batch, name, period }: { batch: number; name: string; period: Period | undefined }): JSX.Element {
  const periods = Object.keys(PERIODS) as Period[];
  return (
    <select
      aria-label={t('actionOn', t('repeat'), name)}
      value={period ?? ''}
      onChange={({ currentTarget }) =>
        act(ask('watch', { batch, period: periods.find((one) => one === currentTarget.value) }))
      }
    >
      <option value="">{t('period_never')}</option>
      {periods.map((one) => (
        <option key={one} value={one}>
          {t(`period_${one}`)}
        </option>
      ))}
    </select>
  );
}
