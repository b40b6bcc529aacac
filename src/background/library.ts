import pLimit from 'p-limit';
import { notedOf } from '../core/library/entry';
import type { Forgetting } from '../core/library/query';
import { inPlace } from '../core/names/paths';
import type { Catalog } from '../library/catalog';
import type { AskLibrary } from '../library/tools';
import { sleep } from '../platform/sleep';
import type { Engine } from './engine';
import type { SavedBefore } from './outputs/saved-before';
import type { Store } from './store/store';

interface Ports {
  store: Store;
  engine: Engine;
  savedBefore: SavedBefore;
  askLibrary: AskLibrary;
}

/** A question waits this long for what has just been saved. */
const CATCH_UP_MS = 100;
/** For so long after a question, someone is taken to be looking. */
const WANTED_MS = 4000;
/** A question waits for the entries that are being added, so they go in small lots. */
const AT_ONCE = { entries: 400, characters: 400_000 };
/** How far the history from before the library has been taken in. */
const HISTORY = { mark: 'history', done: 'done' };

/** Brings what has been saved into the library, while downloads leave it the time, and passes questions on. */
export class Library {
  readonly ask: AskLibrary;
  readonly #ports: Ports;
  readonly #turn = pLimit(1);
  #catchingUp: Promise<void> | undefined;
  #hasHistory = false;
  #isQueueBusy = false;
  #wantedUntil = 0;
  #waiting = 0;

  constructor(ports: Ports) {
    this.#ports = ports;
    this.ask = ports.askLibrary;
  }

  get isBehind(): boolean {
    return this.#catchingUp !== undefined;
  }

  /** Told after each step of the queue. */
  noteQueue(isBusy: boolean): void {
    this.#isQueueBusy = isBusy;
  }

  /** Settles once all is in, or downloads want the time. It does not start the library's thread for nothing. */
  catchUp(): Promise<void> {
    return this.#inTurn(() => this.#catchUp());
  }

  /** Someone is looking, so it catches up even beside downloads. With `mostMs`, it goes on after it has answered. */
  async freshen(mostMs = CATCH_UP_MS): Promise<void> {
    this.#wantedUntil = performance.now() + WANTED_MS;
    this.#waiting++;
    const caught = this.#ports.engine.commit().then(async () => {
      // One that is under way may have begun before that commit.
      await this.#catchingUp;
      await this.catchUp();
      if (!this.#hasHistory) await this.#inTurn(() => this.#takeInHistory());
    });
    caught.catch(console.warn);
    await (mostMs === Infinity ? caught : Promise.race([caught, sleep(mostMs)])).finally(() => this.#waiting--);
  }

  async forget(what: Forgetting): Promise<void> {
    const { store, savedBefore } = this.#ports;
    await this.freshen(Infinity);
    const pages = await this.#turn(() => this.ask('forget', what));
    if (!('all' in what))
      return store.siteFiles.dropBytes(
        pages.map(({ folder, path }) => [folder, path.slice(inPlace(folder, '').length)]),
      );
    await store.siteFiles.dropBytes();
    if (what.all === 'entries') await Promise.all([savedBefore.clear(), store.siteFiles.clear()]);
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    return (this.#catchingUp ??= this.#turn(work).finally(() => (this.#catchingUp = undefined)));
  }

  get #isWanted(): boolean {
    return this.#waiting > 0 || performance.now() < this.#wantedUntil;
  }

  get #mayWork(): boolean {
    return !this.#isQueueBusy || this.#isWanted;
  }

  async #catchUp(): Promise<void> {
    const { store, engine } = this.#ports;
    while (this.#mayWork) {
      const isAtRest = (): boolean => [...engine.queue.batches()].every(({ phase }) => phase.is === 'ended');
      const wasAtRest = isAtRest() && (await engine.commit());
      const next = await store.libraryNotes.next();
      if (!next) return wasAtRest && isAtRest() ? store.libraryNotes.dropTexts() : undefined;
      // While the command downloads, the origin's files lie in its `--to`, where the library must not.
      if (!this.#isWanted && next.notes.some(({ destination }) => destination === 'command')) return;
      await this.#add(next.notes);
      await next.done();
    }
  }

  async #takeInHistory(): Promise<void> {
    for (let mark = await this.ask('mark', HISTORY.mark); mark !== HISTORY.done;) {
      if (!this.#mayWork) return;
      const entries = await this.#ports.store.history.page(mark ? (JSON.parse(mark) as [string, string]) : undefined);
      const last = entries.at(-1);
      mark = last ? JSON.stringify([last.folder, last.file.link]) : HISTORY.done;
      await this.#add(entries.map(({ folder, file }) => notedOf(file, { folder, destination: '' })));
      await this.ask('add', [], [HISTORY.mark, mark]);
    }
    this.#hasHistory = true;
  }

  async #add(notes: Parameters<Catalog['add']>[0]): Promise<void> {
    for (let from = 0; from < notes.length;) {
      let [to, characters] = [from, 0];
      while (to < notes.length && to - from < AT_ONCE.entries && characters < AT_ONCE.characters)
        characters += notes[to++]?.text?.length ?? 0;
      await this.ask('add', notes.slice(from, to));
      from = to;
    }
  }
}
