import { StorageError } from '../store/storage-error';

/** The browser closes or discards a database that it cannot write, so this much is always left to it. */
const RESERVE_BYTES = 24 * 1024 * 1024;
/** Other programs fill the disk too. */
const LOOK_EVERY_MS = 500;

/** With unlimited storage, the quota follows the disk's free space. */
export async function freeBytes(): Promise<number> {
  const { quota = Infinity, usage = 0 } = await navigator.storage.estimate();
  return quota - usage;
}

/** Whether even opening the database could damage it. */
export const isDiskFull = async (): Promise<boolean> => (await freeBytes()) < RESERVE_BYTES / 10;

/** Refuses writes that would nearly fill the disk that holds the profile. */
export class DiskSpace {
  readonly #measure: () => Promise<number>;
  #look: { at: number; free: Promise<number>; spent: number } | undefined;
  #writing = 0;

  constructor(measure: () => Promise<number>) {
    this.#measure = measure;
  }

  /** Does `write` if there is room for `bytes` more, and otherwise rejects as a full disk would. */
  async spend<Value>(bytes: number, write: () => Promise<Value>): Promise<Value> {
    const fits = async (look = this.#lookAgain()): Promise<boolean> => (await look.free) - look.spent >= RESERVE_BYTES;
    const recent = this.#look && performance.now() - this.#look.at < LOOK_EVERY_MS ? this.#look : undefined;
    this.#writing += bytes;
    if (recent) recent.spent += bytes;
    try {
      // Much of what was spent since the last look has been freed again.
      if (!(await fits(recent)) && !(await fits())) throw new StorageError('The disk is nearly full');
      return await write();
    } finally {
      this.#writing -= bytes;
    }
  }

  #lookAgain(): { at: number; free: Promise<number>; spent: number } {
    return (this.#look = { at: performance.now(), free: this.#measure(), spent: this.#writing });
  }
}
