import { ListRefused, type ListBuilder } from './list';
import { readLines } from './formats/lines';
import { readTable, separatorOf } from './formats/table';

export interface ListText {
  text: string;
  /** None for text that was typed or pasted. */
  fileName?: string;
  /** For a file that turns out not to be text. */
  bytes?: () => Promise<ArrayBuffer>;
}

/** Reads a list in whichever format it is. To add one, tell it by its start here. Parsers load only when needed. */
export async function readList(
  { text: raw, fileName = '', bytes }: ListText,
  list: ListBuilder,
  expand: boolean,
): Promise<void> {
  const text = raw.replace(/^\uFEFF/, '');
  const start = text.slice(0, 4096).trimStart();
  const before = list.size;
  list.file = fileName || undefined;

  const sample = text.slice(0, 64 * 1024);
  const refusal = notText(start);
  if (bytes && start.startsWith('PK\x03\x04'))
    await (await import('./formats/workbook')).readWorkbook(new Uint8Array(await bytes()), list);
  else if (refusal) throw new ListRefused(refusal, fileName);
  else if (/^<[a-z!?][^:\s>]*(:\w+)?[\s>]/i.test(start)) await readMarkup(text, start, list);
  else if (/^[ \t]*@\w+[ \t]*[{(][^\s,]*\s*,/m.test(sample))
    (await import('./formats/bibliography')).readBibtex(text, list);
  else if (/^[ \t]*TY[ \u00a0]{1,2}[-–—]\s/m.test(sample)) (await import('./formats/bibliography')).readRis(text, list);
  else {
    const separator = separatorOf(text, fileName);
    if (separator) readTable(text, separator, list);
    else readLines(text, list, expand);
  }
  if (fileName && list.size === before && !list.hasFaultyLinks) throw new ListRefused('noLinks', fileName);
}

async function readMarkup(text: string, start: string, list: ListBuilder): Promise<void> {
  let [line, next] = [1, text.indexOf('\n')];
  const lineAt = (offset: number): number => {
    for (; next >= 0 && next < offset; next = text.indexOf('\n', next + 1)) line++;
    return line;
  };
  const { isListXml, readXml } = await import('./formats/xml');
  if (isListXml(start)) return readXml(text, list, lineAt);
  const { findInHtml } = await import('./formats/html');
  // Browsers note where a saved page came from, which its relative links need.
  const savedFrom = /<!-- saved from url=\(\d+\)(\S+)/.exec(start)?.[1];
  findInHtml(text, ({ address, text: title }, offset) => list.add(lineAt(offset), address, { text: title }), savedFrom);
}

function notText(start: string): ListRefused['reason'] | undefined {
  if (['%PDF-', 'PK\x03\x04', '\uFFFD\uFFFD\x11'].some((signature) => start.startsWith(signature))) return 'document';
  if (start.startsWith('\x1f\uFFFD')) return 'packed';
  // A stray control character does not make a file binary.
  const controls = Array.from(start).filter((character) => character < '\t').length;
  return controls > 1 + start.length / 100 ? 'notText' : undefined;
}
