import { readFileSync, statSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { MAX_FILE_BYTES } from '../src/core/base/limits';
import { findAddresses } from '../src/core/lists/addresses';
import { ListBuilder, ListRefused } from '../src/core/lists/list';
import { readList } from '../src/core/lists/read';
import { readListFile } from '../src/core/lists/read-file';
import { isFault } from '../src/core/lists/remarks';
import { line, t } from '../src/words/catalog';
import { UserError } from './chromium';
import type { Options } from './options';
import { say } from './terminal';

export type List = ReturnType<ListBuilder['finish']> & {
  /** Whether a line that was meant as a link gave none. */
  hasFaults: boolean;
};

/** Reads the links as the popup does, and names the lines that gave none. */
export async function readInputs({ inputs, cwd, expand, choices }: Options): Promise<List> {
  const list = new ListBuilder(!choices.keepPages);
  const readBytes = (bytes: Buffer, fileName?: string): Promise<void> =>
    readListFile(new Uint8Array(bytes), fileName, list, { expand });
  try {
    for (const input of inputs) {
      const file = statSync(resolve(cwd, input), { throwIfNoEntry: false });
      if (input === '-') await readBytes(await buffer(process.stdin));
      else if (file && file.size > MAX_FILE_BYTES) throw new ListRefused('fileTooLarge', input);
      else if (file && !file.isDirectory()) await readBytes(readFileSync(resolve(cwd, input)), basename(input));
      else if (findAddresses(input).length > 0) await readList({ text: input }, list, { expand });
      else throw new UserError(`There is no file ${resolve(cwd, input)}.`);
    }
  } catch (error) {
    throw error instanceof ListRefused
      ? new UserError(t(`refused_${error.reason}`, error.file || t('pastedText')))
      : error;
  }
  const finished = list.finish();
  const { problems, problemCount, notes, links } = finished.summary;
  for (const { file, line: number, reason, text } of [...problems, ...notes])
    say(line(file, t('problemLine', number, t(`problem_${reason}`)), text));
  if (problemCount > problems.length) say(t('problemsMore', problemCount - problems.length));
  if (links === 0) throw new UserError('There are no links in that.');
  return { ...finished, hasFaults: problems.some(({ reason }) => isFault(reason)) };
}
