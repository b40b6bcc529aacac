import { ListBuilder, readChunk } from '../../src/core/lists/list';
import { readList } from '../../src/core/lists/read';
import { readListFile } from '../../src/core/lists/read-file';

export const X = 'http://x.org/';

export async function read(text, fileName, expand = true, options = {}) {
  const list = new ListBuilder();
  if (text instanceof Uint8Array) await readListFile(text, fileName, list, { expand, ...options });
  else await readList({ text: [text].flat().join('\r\n'), fileName }, list, { expand, ...options });
  const { chunks, summary } = list.finish();
  const links = chunks.flatMap(readChunk);
  return {
    links,
    summary,
    paths: links.map(({ url }) => url.replace('http://x.org/', '')),
    problems: summary.problems.map(({ line, reason }) => `${line} ${reason}`),
  };
}
