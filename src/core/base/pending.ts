/** What has come up since it was last taken, the latest for each key. */
export class Pending<Key, Value = Key> {
  // This is taken after each of the queue's events, mostly with one entry, which needs no map.
  #only: { key: Key; value: Value } | undefined;
  #many: Map<Key, Value> | undefined;

  set(key: Key, value: Value): void {
    const only = this.#only;
    if (only && only.key !== key) [this.#only, this.#many] = [undefined, new Map([[only.key, only.value]])];
    if (this.#many) this.#many.set(key, value);
    else this.#only = { key, value };
  }

  add(this: Pending<Key>, key: Key): void {
    this.set(key, key);
  }

  delete(key: Key): void {
    if (this.#only?.key === key) this.#only = undefined;
    this.#many?.delete(key);
  }

  take(): Value[] {
    const values = this.#only ? [this.#only.value] : this.#many ? [...this.#many.values()] : [];
    this.#only = this.#many = undefined;
    return values;
  }
}
