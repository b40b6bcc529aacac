import { MAX_READING_MS } from '../core/base/limits';
import type { PageThread } from '../platform/threads/hidden-page';

/** After this long over one page, a thread is left to it, and other hosts get another. */
const PATIENCE_MS = 300;
const MOST_THREADS = 8;

type Work = Awaited<PageThread['work']>;

interface Task {
  host: string | undefined;
  limitMs: number;
  run(work: Work): Promise<void>;
  giveUp(): void;
}

interface Reader {
  thread: PageThread;
  task?: Task;
  isOverdue?: boolean;
}

/** Shares out the threads that read and copy pages. One does all while it keeps up, as it remembers what it has read. */
export class Readers {
  readonly #start: () => PageThread;
  #readers: Reader[] = [];
  readonly #waiting: Task[] = [];
  #lastHost: string | undefined;

  constructor(start: () => PageThread) {
    this.#start = start;
  }

  /** Undefined if it took too long for its size, or went wrong. With no `host`, it goes first. */
  run<Value>(host: string | undefined, bytes: number, use: (work: Work) => Promise<Value>): Promise<Value | undefined> {
    const limitMs = MAX_READING_MS.least + (bytes / 1e6) * MAX_READING_MS.perMegabyte;
    return new Promise((resolve) => {
      const task: Task = { host, limitMs, run: (work) => use(work).then(resolve), giveUp: () => resolve(undefined) };
      this.#waiting[host === undefined ? 'unshift' : 'push'](task);
      this.#next();
    });
  }

  /** Ends the threads that have nothing to do, which frees what they remember. */
  rest(): void {
    for (const reader of this.#readers) if (!reader.task) this.#end(reader);
  }

  #next(): void {
    this.#readers = this.#readers.filter(({ task, thread }) => task ?? thread.isUp());
    if (this.#readers.some(({ task, isOverdue }) => task && !isOverdue)) return;
    const isFree = ({ host }: Task): boolean =>
      host === undefined || !this.#readers.some(({ task }) => task?.host === host);
    // Hosts take turns.
    const task =
      this.#waiting.find((one) => isFree(one) && (one.host ?? '') !== this.#lastHost) ?? this.#waiting.find(isFree);
    const idle = this.#readers.find((reader) => !reader.task);
    if (!task || (!idle && this.#readers.length >= MOST_THREADS)) return;
    const reader = idle ?? { thread: this.#start() };
    if (!idle) this.#readers.push(reader);
    this.#waiting.splice(this.#waiting.indexOf(task), 1);
    this.#lastHost = task.host;
    void this.#run(reader, task);
  }

  async #run(reader: Reader, task: Task): Promise<void> {
    Object.assign(reader, { task, isOverdue: false });
    const timers: ReturnType<typeof setTimeout>[] = [];
    const late = new Promise((_, reject) =>
      timers.push(setTimeout(() => reject(new Error('A page took too long')), task.limitMs)),
    );
    const run = (work: Work): Promise<void> => {
      timers.push(setTimeout(() => ((reader.isOverdue = true), this.#next()), PATIENCE_MS));
      return task.run(work);
    };
    try {
      await Promise.race([reader.thread.work.then(run), late]);
    } catch (error) {
      console.warn(error);
      this.#end(reader);
      task.giveUp();
    }
    for (const timer of timers) clearTimeout(timer);
    reader.task = undefined;
    this.#next();
  }

  #end(reader: Reader): void {
    reader.thread.end();
    this.#readers = this.#readers.filter((one) => one !== reader);
  }
}
