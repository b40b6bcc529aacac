import { decodeText } from '../page/decode';
import type { ReadOptions } from './formats/options';
import { ListBuilder, ListRefused } from './list';
import { fromFile, readList } from './read';

/** The first bytes of files that are no lists, in hex. */
const SIGNATURES = [
  ['255044462d', 'document'],
  ['d0cf11e0', 'document'],
  ['1f8b', 'packed'],
] as const;
const WORKBOOK = '504b0304';

/** Reads a file, or standard input. */
export async function readListFile(
  bytes: Uint8Array,
  fileName: string | undefined,
  list: ListBuilder,
  options: ReadOptions,
): Promise<void> {
  const start = Array.from(bytes.subarray(0, 5), (byte) => byte.toString(16).padStart(2, '0')).join('');
  const [, refusal] = SIGNATURES.find(([signature]) => start.startsWith(signature)) ?? [];
  if (refusal) throw new ListRefused(refusal, fileName);
  if (start.startsWith(WORKBOOK))
    return fromFile(fileName, list, async () =>
      (await import('./formats/workbook')).readWorkbook(bytes, list, options),
    );
  const { text, isGuessed } = decodeText(bytes);
  await readList({ text, fileName }, list, options);
  if (!isGuessed) return;
  const at = text.search(/[^\p{ASCII}]/u);
  const before = text.slice(0, at).split('\n');
  list.note(
    before.length,
    `${before.at(-1)?.slice(-20)}${text
      .slice(at, at + 40)
      .split(/[\r\n]/, 1)
      .join()}`,
    'guessedEncoding',
  );
}
