import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { ask } from '../../platform/messages/ask';
import type { Status } from '../../protocol';
import { counted, line, t } from '../../words/catalog';
import { formatBytes, formatMoment } from '../../words/units';
import { Notice } from '../shared/notice';
import { Action } from './action';
import { SearchBox } from './search-box';
import { act, now } from './state';
import { useAnswer } from './use-answer';

const LOOK_EVERY_MS = 2000;

/** What was saved, and where: the record by which Mosey knows what is new. */
export function History({ status }: { status: Status }): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <details class="aside" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <h2>{t('headingHistory')}</h2>
      </summary>
      {open && <Entries saved={status.batches.reduce((sum, { progress }) => sum + progress.done, 0)} />}
    </details>
  );
}

/** `saved` changes with every file. */
function Entries({ saved }: { saved: number }): JSX.Element {
  const [search, setSearch] = useState('');
  const [confirming, setConfirming] = useState(false);
  const [clearings, setClearings] = useState(0);
  // Reading all history for each file would slow the work.
  const settled = useMemo(() => saved, [Math.floor(now.value / LOOK_EVERY_MS)]);
  const found = useAnswer(() => ask('history', { search }), [search, clearings, settled]);
  function clear(): void {
    setConfirming(false);
    act(ask('clearHistory', undefined).then(() => setClearings(clearings + 1)));
  }

  return (
    <div class="stack">
      <div class="row">
        <SearchBox label={t('searchHistory')} value={search} onInput={setSearch} />
        <Action verb="clearHistory" onClick={() => setConfirming(true)} />
      </div>
      {confirming && (
        <Notice text={t('clearHistoryQuestion')}>
          <Action verb="clearHistoryNo" onClick={() => setConfirming(false)} />
          <Action verb="clearHistoryYes" onClick={clear} />
        </Notice>
      )}
      <p class="note" role="status">
        {found ? line(counted('files', found.total), t('historyLacks')) : t('reading')}
      </p>
      {found && found.total > 0 && (
        <ol class="card divided log" tabIndex={0} aria-label={t('headingHistory')}>
          {found.entries.map(({ file }, nth) => (
            <li key={nth}>
              <div>
                <b>{file.path}</b>
                <p class="note">{line(formatMoment(file.fetchedAt, Date.now()), formatBytes(file.size), file.link)}</p>
              </div>
            </li>
          ))}
        </ol>
      )}
    </div>
  );
}
