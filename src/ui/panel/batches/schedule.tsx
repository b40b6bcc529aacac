import type { JSX } from 'preact';
import browser from 'webextension-polyfill';
import { PERIODS, type Period } from '../../../core/source/source';
import { askToWrite } from '../../../platform/chosen-folders';
import { ask } from '../../../platform/messages/ask';
import { PANEL_PAGE } from '../../../platform/panel';
import type { SourceRow } from '../../../protocol';
import { batchName, describeRun } from '../../../words/batches';
import { counted, line, t } from '../../../words/catalog';
import { formatMoment } from '../../../words/units';
import { Notice } from '../../shared/notice';
import { Action } from '../../shared/action';
import { act, now } from '../state';

const FOR_ACCESS = '#access';
/** This panel was opened in a tab to get a lasting permission. */
export const IS_FOR_ACCESS = location.hash === FOR_ACCESS;

export function Repeat({
  batch,
  name,
  period,
}: {
  batch: number;
  name: string;
  period: Period | undefined;
}): JSX.Element {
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

function describeTimes({ latest, nextAt }: SourceRow): string {
  const next =
    nextAt !== undefined && (nextAt > now.value ? t('nextRun', formatMoment(nextAt, now.value)) : t('nextRunAfter'));
  return line(t('lastRun', formatMoment(latest.at, now.value)), next);
}

/** When a source was run and is to be, and what its earlier runs came to. */
export function Runs({ source }: { source: SourceRow }): JSX.Element {
  const { runs } = source;
  if (runs.length === 0) return <p class="note">{describeTimes(source)}</p>;
  return (
    <details class="runs">
      <summary class="note">
        {line(
          describeTimes(source),
          counted(
            'earlierRuns',
            runs.reduce((sum, { times = 1 }) => sum + times, 0),
          ),
        )}
      </summary>
      <ul>
        {runs.toReversed().map((run) => (
          <li key={run.at} class="note">
            {line(
              formatMoment(run.at, now.value),
              describeRun(run),
              run.times !== undefined && t('timesInRow', run.times),
            )}
          </li>
        ))}
      </ul>
    </details>
  );
}

/** Chrome offers a lasting permission only in a tab, and only once the one that it gave has lapsed. */
export function LastingAccess({ folder }: { folder: string }): JSX.Element {
  return (
    <Notice text={t(IS_FOR_ACCESS ? 'lastingHere' : 'lastingInTab')}>
      {IS_FOR_ACCESS ? (
        <Action verb="allow" onClick={() => act(askToWrite(folder))} />
      ) : (
        <Action verb="openInTab" onClick={() => void browser.tabs.create({ url: PANEL_PAGE + FOR_ACCESS })} />
      )}
    </Notice>
  );
}

/** A source whose last run the user has removed. */
export function PutAway({ source }: { source: SourceRow }): JSX.Element {
  const [{ batch, period }, name] = [source, batchName(source)];
  return (
    <article class="card stack" aria-label={name}>
      <h3 class="clip">{name}</h3>
      <Runs source={source} />
      <div class="row wrap">
        <Action verb="checkAgain" target={name} onClick={() => act(ask('checkAgain', { batch }))} />
        <Repeat batch={batch} name={name} period={period} />
      </div>
    </article>
  );
}
