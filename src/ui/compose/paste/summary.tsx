import type { JSX } from 'preact';
import type { ListSummary } from '../../../core/lists/list';
import { isFault, type Remark } from '../../../core/lists/remarks';
import { counted, line, t } from '../../../words/catalog';
import { Notice } from '../../shared/notice';
import { draft, editDraft } from '../draft';
import { Toggle } from '../toggle';
import type { Reading } from './reader.worker';
import { TableColumns } from './table-columns';

const TABLES_SHOWN = 12;

export function describeCount({ links, hosts, repeats }: ListSummary): string {
  return links === 0
    ? t('noLinksYet')
    : line(counted('links', links), counted('hosts', hosts), repeats > 0 && counted('repeats', repeats));
}

/** What there is to say about a pasted or imported list before it starts. */
export function Summary({ reading: { summary, refusal } }: { reading: Reading }): JSX.Element {
  const { first, last, hasRanges, problems, problemCount, textCount, notes, noteCount, tables, hiddenRows } = summary;
  return (
    <>
      {refusal && <Notice urgent text={t(`refused_${refusal.reason}`, refusal.file || t('pastedText'))} />}
      {hasRanges && (
        <div>
          <Toggle label={t('expandRanges')} checked={draft.value.expand} onChange={(expand) => editDraft({ expand })} />
          {first && <p class="note">{t('firstLink', first.url)}</p>}
          {last && last.url !== first?.url && <p class="note">{t('lastLink', last.url)}</p>}
        </div>
      )}
      {tables.slice(0, TABLES_SHOWN).map((table) => (
        <TableColumns key={table.key} table={table} />
      ))}
      {hiddenRows > 0 && (
        <Toggle
          label={counted('hiddenRows', hiddenRows)}
          checked={!draft.value.skipHidden}
          onChange={(on) => editDraft({ skipHidden: !on })}
        />
      )}
      <Remarks
        kind="problems"
        remarks={problems.filter(({ reason }) => isFault(reason))}
        count={problemCount - textCount}
      />
      <Remarks kind="notes" remarks={notes} count={noteCount} />
      {textCount > 0 && (
        <details class="note">
          <summary>{counted('textLines', textCount)}</summary>
          <Lines remarks={problems.filter(({ reason }) => !isFault(reason))} count={textCount} />
        </details>
      )}
    </>
  );
}

function Remarks({
  kind,
  remarks,
  count,
}: {
  kind: 'problems' | 'notes';
  remarks: Remark[];
  count: number;
}): JSX.Element | null {
  if (count === 0) return null;
  return (
    <section class="notice problems" tabIndex={0} aria-labelledby={kind}>
      <h2 id={kind}>{counted(kind, count)}</h2>
      <Lines remarks={remarks} count={count} />
    </section>
  );
}

function Lines({ remarks, count }: { remarks: Remark[]; count: number }): JSX.Element {
  return (
    <>
      <ul>
        {remarks.map(({ file, line: number, reason, text }, nth) => (
          <li key={nth}>
            {line(file, t('problemLine', number, t(`problem_${reason}`)))}
            {' · '}
            <code>{text}</code>
          </li>
        ))}
      </ul>
      {count > remarks.length && <p>{t('problemsMore', count - remarks.length)}</p>}
    </>
  );
}
