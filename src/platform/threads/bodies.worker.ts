// The heavy work on a large body. Its bytes are moved here and back, never copied.
import { transfer } from 'comlink';
import { serve } from './serve';
import { hashOn } from './sha256';

type Block = Uint8Array<ArrayBuffer>;

interface SyncFileHandle extends FileSystemFileHandle {
  createSyncAccessHandle(): Promise<{ write(bytes: Block): number; truncate(size: number): void; close(): void }>;
}

const TOOLS = {
  async hash(before: Uint8Array | undefined, bytes: Block): Promise<{ state: Uint8Array; bytes: Block }> {
    return transfer({ state: await hashOn(before, bytes), bytes }, [bytes.buffer]);
  },

  /** Into the origin's private file system, at a third of what a writable stream costs. */
  async write(folders: string[], name: string, bytes: Block): Promise<Block> {
    let folder = await navigator.storage.getDirectory();
    for (const one of folders) folder = await folder.getDirectoryHandle(one, { create: true });
    const file = await (
      (await folder.getFileHandle(name, { create: true })) as SyncFileHandle
    ).createSyncAccessHandle();
    try {
      if (file.write(bytes) !== bytes.length) throw new Error('The disk took only some of the bytes');
      file.truncate(bytes.length);
    } finally {
      file.close();
    }
    return transfer(bytes, [bytes.buffer]);
  },
};

export type ThreadTools = typeof TOOLS;

serve(TOOLS);
