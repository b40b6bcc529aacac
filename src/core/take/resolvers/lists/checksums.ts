// Lists such as SHA256SUMS, in the forms of coreutils and BSD. Their files lie beside them.
import { readChecksum } from '../../../http/digest';
import { encodePath } from '../records/repository';
import type { ListKind } from './list-kind';

const LINE = /^(?:([\da-f]{32,128}) [ *]?(.+?)|([\w-]+) \((.+)\) ?= ([\da-f]{32,128}))\s*$/gim;

export const checksums: ListKind = {
  kind: 'files',
  // A signature's armour or a comment may come first.
  matches: (start, url) =>
    /sum|\.(md5|sha\d*)\b/i.test(url) && start.split('\n', 8).some((line) => line.search(LINE) === 0),
  read: (text) => ({
    items: Array.from(text.matchAll(LINE), ([, hex, plainName, algorithm, bsdName = '', bsdHex]) => {
      const name = (plainName ?? bsdName).replace(/^\.\//, '');
      return { url: `./${encodePath(name)}`, name, checksum: readChecksum(hex ?? `${algorithm}=${bsdHex}`) };
    }),
  }),
};
