import { onChosenFolder } from '../destinations/chosen-folder';
import type { BlockTarget } from './block-sink';
import { Blocks } from './blocks';

type Folder = Pick<Blocks, keyof Blocks>;

export interface BlockStore extends Folder, Pick<BlockTarget, 'hash'> {
  freeBytes(): Promise<number>;
}

/** Keeps a body's blocks on its destination's own drive, where `elsewhere` names a folder for them. */
export function routedBlocks(
  own: BlockStore,
  elsewhere: (id: number) => Promise<FileSystemDirectoryHandle> | undefined,
): BlockStore {
  async function on<Value>(id: number, use: (blocks: Folder) => Promise<Value>): Promise<Value> {
    const folder = await elsewhere(id);
    return folder ? onChosenFolder(() => use(new Blocks(folder))) : use(own);
  }
  return {
    freeBytes: () => own.freeBytes(),
    hash: (before, bytes) => own.hash(before, bytes),
    ids: () => own.ids(),
    write: (id, nth, bytes) => on(id, (blocks) => blocks.write(id, nth, bytes)),
    join: (id, count) => on(id, (blocks) => blocks.join(id, count)),
    remove: (id) => on(id, (blocks) => blocks.remove(id)),
  };
}
