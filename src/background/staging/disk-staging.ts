import { LRUCache } from 'lru-cache';
import type { Hop } from '../../core/http/hop';
import { hashOn } from '../../platform/threads/sha256';
import type { Checkpoint } from '../store/schema';
import { storing } from '../store/storage-error';
import type { Store } from '../store/store';
import { BlockSink, type BlockTarget } from './block-sink';
import { DiskSpace } from './disk-space';
import type { BlockStore } from './routed-blocks';
import type { Bytes, Sink, Staging, Unfinished } from './staging';

type Tables = Pick<Store, 'bodies' | 'checkpoints'>;

/** Keeps small bodies in memory, and large ones as blocks on disk with a checkpoint after each. */
export class DiskStaging implements Staging {
  readonly #store: Tables;
  readonly #blocks: BlockStore;
  readonly #space: DiskSpace;
  readonly #inMemory = new Map<number, Uint8Array<ArrayBuffer>>();
  /** The last large bodies to be finished, which are soon read again. Asking for its blocks is dear. */
  readonly #fresh = new LRUCache<number, Blob>({ max: 100 });
  /** Has an entry for every body that may have anything on disk. */
  readonly #checkpoints = new Map<number, Checkpoint>();

  private constructor(store: Tables, blocks: BlockStore) {
    this.#space = new DiskSpace(() => blocks.freeBytes());
    this.#store = store;
    this.#blocks = blocks;
  }

  /** Deletes whatever belongs to no link that is still `wanted`. */
  static async open(store: Tables, blocks: BlockStore, wanted: (id: number) => boolean): Promise<DiskStaging> {
    const staging = new DiskStaging(store, blocks);
    const checkpoints = staging.#checkpoints;
    for (const id of await blocks.ids()) checkpoints.set(id, { id, size: 0, blocks: 0 });
    for (const checkpoint of await store.checkpoints.all()) checkpoints.set(checkpoint.id, checkpoint);
    const orphans = [...checkpoints.keys(), ...(await store.bodies.load())].filter(
      (id) => checkpoints.get(id)?.blocks === 0 || !wanted(id),
    );
    // One that cannot be deleted now is tried again at the next start.
    await Promise.allSettled(orphans.map((id) => staging.discard(id)));
    return staging;
  }

  async unfinished(id: number): Promise<Unfinished | undefined> {
    const { resume, size = 0 } = this.#checkpoints.get(id) ?? {};
    if (!resume) return undefined;
    const usable = (await this.#joined(id)) && (await canGoOn(resume.hashState));
    return usable ? { reply: resume.reply, size } : undefined;
  }

  async begin(id: number, reply: Hop | undefined): Promise<Sink> {
    await this.discard(id);
    return new BlockSink(this.#target(id, reply));
  }

  async resume(id: number): Promise<Sink> {
    const { resume, size = 0, blocks = 0 } = this.#checkpoints.get(id) ?? {};
    if (!resume) throw new Error(`Link ${id} has nothing to resume`);
    return new BlockSink(this.#target(id, resume.reply), { size, blocks, hashState: resume.hashState });
  }

  has(id: number): boolean {
    return this.#inMemory.has(id) || this.#store.bodies.has(id) || this.#checkpoints.has(id);
  }

  async read(id: number): Promise<Bytes | undefined> {
    if (this.#store.bodies.has(id)) return this.#store.bodies.get(id);
    return (
      this.#inMemory.get(id) ??
      this.#fresh.get(id) ??
      (this.#checkpoints.get(id)?.resume ? undefined : this.#joined(id))
    );
  }

  async keep(id: number): Promise<boolean> {
    const bytes = this.#inMemory.get(id);
    if (!bytes) return this.#store.bodies.has(id) || (await this.read(id)) !== undefined;
    await this.#space.spend(bytes.length, () => this.#store.bodies.set({ id, bytes }));
    return this.#inMemory.delete(id);
  }

  /** The blocks go first: that frees a full disk, on which the store cannot be written. */
  async discard(id: number): Promise<void> {
    this.#inMemory.delete(id);
    this.#fresh.delete(id);
    if (this.#checkpoints.has(id)) {
      await storing(() => this.#blocks.remove(id));
      await this.#store.checkpoints.set(id);
      this.#checkpoints.delete(id);
    }
    if (this.#store.bodies.has(id)) await this.#store.bodies.set({ id });
  }

  #target(id: number, reply: Hop | undefined): BlockTarget {
    return {
      hash: (before, bytes) => this.#blocks.hash(before, bytes),
      write: (nth, bytes) => {
        if (!this.#checkpoints.has(id)) this.#checkpoints.set(id, { id, size: 0, blocks: 0 });
        return this.#space.spend(bytes.length, () => storing(() => this.#blocks.write(id, nth, bytes)));
      },
      checkpoint: async (extent, hashState) => {
        const checkpoint = { id, ...extent, resume: hashState && reply && { reply, hashState } };
        await this.#store.checkpoints.set(checkpoint);
        this.#checkpoints.set(id, checkpoint);
      },
      close: async (inMemory) => {
        // Downloads is most often on the same disk, which small files would fill as surely.
        if (inMemory) await this.#space.spend(inMemory.length, async () => this.#inMemory.set(id, inMemory));
        const bytes = await this.read(id);
        if (!bytes) throw new Error(`The staged body of link ${id} has gone`);
        if (bytes instanceof Blob) this.#fresh.set(id, bytes);
        return bytes;
      },
    };
  }

  /** A power cut can leave a checkpoint ahead of its blocks, so the size is checked. */
  async #joined(id: number): Promise<Blob | undefined> {
    const checkpoint = this.#checkpoints.get(id);
    const blob = checkpoint?.blocks ? await storing(() => this.#blocks.join(id, checkpoint.blocks)) : undefined;
    return blob?.size === checkpoint?.size ? blob : undefined;
  }
}

/** Not if another version of the library saved the state. */
const canGoOn = (state: Uint8Array): Promise<boolean> => hashOn(state, new Uint8Array()).then(Boolean, () => false);
