import Papa from 'papaparse';

/** Rows for a spreadsheet, in which no cell can start a formula. */
export function csvRows(rows: (string | number | undefined)[][]): string {
  // The library's own pattern passes over a cell that has a line break in it.
  return rows.length > 0 ? `${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n` : '';
}

/** Excel takes a file for UTF-8 only if it starts with this mark. */
export const csvHeader = (headings: string[]): string => `\uFEFF${csvRows([headings])}`;
