import type { Changes } from '../../core/queue/records';

interface Ports {
  take: () => Changes;
  write: (sets: Changes[]) => Promise<void>;
  failed: (error: unknown) => void;
}

/** Stores the queue's changes, one transaction at a time, so that a busy queue gets few and large ones. */
export class Committer {
  readonly #ports: Ports;
  /** Taken from the queue and not yet stored. After a failure they go again, together with the next. */
  #unstored: Changes[] = [];
  #next: Promise<boolean> | undefined;
  #last: Promise<boolean> = Promise.resolve(true);

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  /** Whether everything that has changed so far was stored. */
  commit(): Promise<boolean> {
    return (this.#next ??= this.#last = this.#last.then(() => this.#write()));
  }

  async #write(): Promise<boolean> {
    this.#next = undefined;
    this.#unstored.push(this.#ports.take());
    try {
      await this.#ports.write(this.#unstored);
      this.#unstored = [];
      return true;
    } catch (error) {
      this.#ports.failed(error);
      return false;
    }
  }
}
