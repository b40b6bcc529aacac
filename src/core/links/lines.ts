import type { ListBuilder } from './list';

/** Reads one link from each line. Empty lines and comments are passed over. */
export function readLines(text: string, list: ListBuilder): void {
  for (const [index, raw] of text.split(/\r\n|[\r\n]/).entries()) {
    const line = raw.trim();
    if (line !== '' && !line.startsWith('#')) list.add(index + 1, line);
  }
}
