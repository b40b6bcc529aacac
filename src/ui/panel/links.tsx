import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { urlName } from '../../core/names/stated';
import { outcomeOf, type Outcome } from '../../core/queue/marks';
import type { LinkRow } from '../../core/view/link-rows';
import type { BatchRow } from '../../core/view/overview';
import { t } from '../../words/catalog';
import { describeLink } from '../../words/links';
import { batchName } from '../../words/batches';
import { ask } from '../../platform/ask';
import { Icon, type IconName } from '../shared/icon';
import { VirtualList } from '../shared/virtual-list';
import { LinkDetails } from './link-details';
import { now } from './state';

const ROWS_IN_VIEW = 7;
/** Rows are asked for in steps of this many, with a step to spare on each side. */
const STEP = 20;
const OUTCOMES: Outcome[] = ['left', 'done', 'failed', 'cancelled'];

/** A batch's links in the list's order. Only a window of them is ever in the page. */
export function Links({ batch }: { batch: BatchRow }): JSX.Element {
  const [outcome, setOutcome] = useState<Outcome>();
  const [first, setFirst] = useState(0);
  const [view, setView] = useState<{ from: number; total: number; rows: LinkRow[] }>();
  const [selected, setSelected] = useState<number>();

  const from = Math.max(0, first - (first % STEP) - STEP);
  // `batch` is a new object with every change in the worker.
  useEffect(() => {
    let wanted = true;
    const reply = ask('rows', {
      batch: batch.id,
      from,
      count: 3 * STEP + ROWS_IN_VIEW,
      filter: outcome && { outcome },
    });
    reply.then((answer) => wanted && setView({ from, ...answer }), console.error);
    return () => void (wanted = false);
  }, [batch, from, outcome]);

  const rowAt = (index: number): LinkRow | undefined => view?.rows[index - view.from];
  const chosen = selected === undefined ? undefined : rowAt(selected);
  const filter = (to: Outcome | undefined): void => {
    setOutcome(to);
    setSelected(undefined);
  };

  return (
    <>
      {batch.size > 1 && (
        <div class="chips" role="group" aria-label={t('filterLabel')}>
          {[undefined, ...OUTCOMES.filter((one) => batch.progress[one] > 0 || one === outcome)].map((one) => (
            <button key={one} type="button" aria-pressed={one === outcome} onClick={() => filter(one)}>
              {t(`filter_${one ?? 'all'}`)}
            </button>
          ))}
        </div>
      )}
      {view?.total === 0 && <p class="note">{t('noRows')}</p>}
      {view && view.total > 0 && (
        <VirtualList
          key={outcome}
          label={t('linksOf', batchName(batch))}
          count={view.total}
          rowPx={42}
          rows={ROWS_IN_VIEW}
          active={selected}
          isSelected={(index) => index === selected}
          renderRow={(index) => <Row row={rowAt(index)} />}
          onMove={setSelected}
          onChoose={(index) => setSelected(index === selected ? undefined : index)}
          onWindow={setFirst}
        />
      )}
      {chosen && <LinkDetails row={chosen} />}
    </>
  );
}

function iconOf({ mark, stage }: LinkRow): IconName {
  const byOutcome = { done: 'done', failed: 'alert', cancelled: 'cancel', left: 'dot' } as const;
  const byStage = { waiting: 'clock', running: 'down', fetched: 'down', paused: 'pause', held: 'alert' } as const;
  return stage ? byStage[stage] : byOutcome[outcomeOf(mark)];
}

function Row({ row }: { row: LinkRow | undefined }): JSX.Element {
  if (!row) return <span class="note">{t('reading')}</span>;
  return (
    <>
      <span class={`link ${outcomeOf(row.mark)}`}>
        <Icon name={iconOf(row)} />
      </span>
      <div class="grow">
        <p class="clip">{row.file?.path.split('/').at(-1) ?? (urlName(row.url) || row.url)}</p>
        <p class="note clip">{describeLink(row, now.value)}</p>
      </div>
    </>
  );
}
