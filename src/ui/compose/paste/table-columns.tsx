import type { JSX } from 'preact';
import type { ColumnChoice, TableReading } from '../../../core/lists/formats/columns';
import { line, t } from '../../../words/catalog';
import { draft, editDraft } from '../draft';

const ROLES = ['link', 'name', 'checksum'] as const;

/** Which of a table's columns was taken for what, each with the means to correct it. */
export function TableColumns({ table }: { table: TableReading }): JSX.Element {
  const { key, file, columns, withAddresses, link } = table;
  const labelOf = (at: number): string => columns[at]?.heading || t('columnNumber', at + 1, columns[at]?.example ?? '');
  const unused = withAddresses.filter((at) => link !== 'all' && at !== link);
  function choose(role: keyof ColumnChoice, value: string): void {
    const all = draft.value.columns;
    editDraft({ columns: { ...all, [key]: { ...all?.[key], [role]: value === 'all' ? value : Number(value) } } });
  }

  return (
    <fieldset class="columns" aria-label={line(t('tableColumns'), file)}>
      {ROLES.map((role) => (
        <label key={role}>
          <span class="note">{t(`column_${role}`)}</span>
          <select value={String(table[role])} onChange={({ currentTarget }) => choose(role, currentTarget.value)}>
            {role !== 'link' && <option value="-1">{t('noColumn')}</option>}
            {role === 'link' && withAddresses.length > 1 && <option value="all">{t('allColumns')}</option>}
            {columns.map((_, at) => (
              <option key={at} value={at}>
                {labelOf(at)}
              </option>
            ))}
          </select>
        </label>
      ))}
      {(unused.length > 0 || file?.endsWith(')')) && (
        <p class="note said">{line(file, unused.length > 0 && t('unusedColumns', unused.map(labelOf).join(', ')))}</p>
      )}
    </fieldset>
  );
}
