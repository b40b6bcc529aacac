import TinyQueue from 'tinyqueue';

interface Entry<Key> {
  key: Key;
  order: number;
}

/** A heap whose keys can be moved and deleted. Outdated entries are dropped when they surface. */
export class KeyedHeap<Key> {
  readonly #entries = new Map<Key, Entry<Key>>();
  readonly #heap = new TinyQueue<Entry<Key>>([], (a, b) => a.order - b.order);

  get size(): number {
    return this.#entries.size;
  }

  set(key: Key, order: number): void {
    if (this.#entries.get(key)?.order === order) return;
    const entry = { key, order };
    this.#entries.set(key, entry);
    this.#heap.push(entry);
  }

  delete(key: Key): void {
    this.#entries.delete(key);
  }

  first(): Entry<Key> | undefined {
    for (let top = this.#heap.peek(); top; top = this.#heap.peek()) {
      if (this.#entries.get(top.key) === top) return top;
      this.#heap.pop();
    }
    return undefined;
  }
}
