import { transfer } from 'comlink';
import type { HiddenPage } from '../../platform/threads/hidden-page';
import { StorageError } from '../store/storage-error';
import { Blocks } from './blocks';
import { freeBytes } from './disk-space';
import type { BlockStore } from './routed-blocks';

const FOLDER = 'staging';

/** Blocks in the origin's private file system. One thread hashes and one writes, while the worker reads on. */
export async function ownBlocks(page: HiddenPage): Promise<BlockStore> {
  const blocks = new Blocks(
    await (await navigator.storage.getDirectory()).getDirectoryHandle(FOLDER, { create: true }),
  );
  return {
    freeBytes,
    ids: () => blocks.ids(),
    hash: (before, bytes) => page.inThread('hash', (thread) => thread.hash(before, transfer(bytes, [bytes.buffer]))),
    write: (id, nth, bytes) =>
      page
        .inThread('write', (thread) => thread.write([FOLDER, String(id)], String(nth), transfer(bytes, [bytes.buffer])))
        .catch((error: unknown) => {
          // An error from another thread has lost its class.
          throw new StorageError(String(error), { cause: error });
        }),
    join: (id, count) => blocks.join(id, count),
    remove: (id) => blocks.remove(id),
  };
}
