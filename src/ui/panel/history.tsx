import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { ask } from '../../platform/ask';
import type { ReplyOf } from '../../protocol';
import { counted, line, t } from '../../words/catalog';
import { formatBytes, formatMoment } from '../../words/units';
import { Action } from './action';
import { Notice } from './notice';
import { act } from './state';

/** What was saved, and where: the record by which Mosey knows what is new. */
export function History(): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <details class="history" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <h2>{t('headingHistory')}</h2>
      </summary>
      {open && <Entries />}
    </details>
  );
}

function Entries(): JSX.Element {
  const [search, setSearch] = useState('');
  const [found, setFound] = useState<ReplyOf<'history'>>();
  const [confirming, setConfirming] = useState(false);
  useEffect(() => {
    let wanted = true;
    const timer = setTimeout(
      () => void ask('history', { search }).then((answer) => wanted && setFound(answer), console.error),
      search ? 200 : 0,
    );
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [search]);
  function clear(): void {
    setConfirming(false);
    act(ask('clearHistory', undefined).then(() => setFound({ total: 0, entries: [] })));
  }

  return (
    <div class="stack">
      <div class="row">
        <input
          type="search"
          class="grow"
          aria-label={t('searchHistory')}
          placeholder={t('searchHistory')}
          value={search}
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
        <Action verb="clearHistory" onClick={() => setConfirming(true)} />
      </div>
      {confirming && (
        <Notice text={t('clearHistoryQuestion')}>
          <Action verb="clearHistoryNo" onClick={() => setConfirming(false)} />
          <Action verb="clearHistoryYes" onClick={clear} />
        </Notice>
      )}
      <p class="note" role="status">
        {found ? counted('files', found.total) : t('reading')}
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
