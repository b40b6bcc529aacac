// Excel workbooks: every sheet, with the links that hide behind a cell's text.
import { readXlsx } from 'hucre/xlsx';
import { ListRefused, type ListBuilder } from '../list';
import { RowReader } from './rows';

export async function readWorkbook(bytes: Uint8Array, list: ListBuilder): Promise<void> {
  const { file } = list;
  const { sheets } = await readXlsx(bytes).catch(() => {
    throw new ListRefused('document', file);
  });
  for (const { name, rows, cells } of sheets) {
    const reader = new RowReader(list);
    list.file = sheets.length > 1 ? `${file} (${name})` : file;
    for (const [row, values] of rows.entries()) {
      const hidden = values.map((_, column) => {
        const { hyperlink, formula = '' } = cells?.get(`${row},${column}`) ?? {};
        return hyperlink?.target ?? /HYPERLINK\(\s*"([^"]+)"\s*[,;)]/i.exec(formula)?.[1];
      });
      const texts = values.map((value) => (value instanceof Date ? value.toISOString() : String(value ?? '')));
      reader.read(row + 1, texts, hidden);
    }
  }
}
