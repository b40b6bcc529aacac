import type { InHtml } from './formats/html';
import { readJsonTable } from './formats/json';
import { readLines } from './formats/lines';
import type { ReadOptions } from './formats/options';
import { readTable, separatorOf } from './formats/table';
import { ListRefused, type ListBuilder } from './list';

export interface ListText {
  text: string;
  /** None for text that was typed or pasted. */
  fileName?: string;
}

const bibliography = (): Promise<typeof import('./formats/bibliography')> => import('./formats/bibliography');

/** Each is told by the start of its first entry. */
const BIBLIOGRAPHIES = [
  [/^[ \t]*@\w+[ \t]*[{(][^\s,]*\s*,/m, 'readBibtex'],
  [/^[ \t]*TY[ \u00a0]{1,2}[-–—]\s/m, 'readRis'],
  [/^PMID[-–—]\s\d/m, 'readNbib'],
  [/^%0 \w/m, 'readEnw'],
] as const;

/** Reads a list in whichever format it is. To add one, tell it by its start in `readFormat`. Parsers load only when needed. */
export const readList = ({ text, fileName }: ListText, list: ListBuilder, options: ReadOptions): Promise<void> =>
  fromFile(fileName, list, () => readFormat({ text: text.replace(/^\uFEFF/, ''), fileName }, list, options));

export async function fromFile(
  fileName: string | undefined,
  list: ListBuilder,
  read: () => Promise<void>,
): Promise<void> {
  const before = list.size + list.hiddenRows;
  list.file = fileName || undefined;
  await read();
  if (fileName && list.size + list.hiddenRows === before && !list.hasFaultyLinks)
    throw new ListRefused('noLinks', fileName);
}

async function readFormat({ text, fileName = '' }: ListText, list: ListBuilder, options: ReadOptions): Promise<void> {
  const [start, sample] = [text.slice(0, 4096).trimStart(), text.slice(0, 64 * 1024)];
  if (isBinary(start)) throw new ListRefused('notText', fileName);
  // In a chat or a mail, an address may stand in angle brackets.
  if (/^<[a-z!?][^:\s>]*(:\w+)?[\s>]/i.test(start) && (!/<https?:\/\//i.test(sample) || /\shref=|^<[!?]/i.test(sample)))
    return readMarkup(text, start, list);
  if (/^[ \t]*(\[[ \t]*)?\{\s*"/m.test(start) && (await bibliography()).readCslJson(text, list)) return;
  if (readJsonTable(text, list, options)) return;
  const [, reader] = BIBLIOGRAPHIES.find(([entry]) => entry.test(sample)) ?? [];
  if (reader) return (await bibliography())[reader](text, list);
  const separator = separatorOf(text, fileName);
  return separator ? readTable(text, separator, list, options) : readLines(text, list, options.expand);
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
  const add = ({ address, text: title, offset }: InHtml): void => {
    if (/^(mailto|javascript|tel|place):/i.test(address)) list.refuse(lineAt(offset), title ?? address, 'noLink');
    else if (!/^[a-z][\w+-]*:/i.test(address)) list.refuse(lineAt(offset), address, 'relative');
    else list.add(lineAt(offset), address, { text: title });
  };
  findInHtml(text, add, savedFrom);
}

/** A stray control character does not make a file binary. */
const isBinary = (start: string): boolean =>
  Array.from(start).filter((character) => character < '\t').length > 1 + start.length / 100;
