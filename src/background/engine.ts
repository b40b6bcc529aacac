import { HOUR } from '../core/base/time';
import { rejected } from '../core/http/verdict';
import type { Answer } from '../core/link/answer';
import { errandId } from '../core/link/id';
import type { Memory } from '../core/queue/changes';
import type { Effect, Fetch, FetchRobots, Save } from '../core/queue/effects';
import type { QueueEvent, RobotsAnswer, SaveOutcome, Unsaved, WriteOutcome } from '../core/queue/events';
import { Queue, type Given } from '../core/queue/queue';
import type { QueueView } from '../core/queue/view';
import type { Clock } from './clock';
import { DestinationError } from './destinations/destination';
import { Committer } from './store/committer';
import { StorageError } from './store/storage-error';
import type { Store } from './store/store';

/** The world as the engine acts on it. Storage rejects with a StorageError; any other error is Mosey's own fault. */
export interface World {
  fetch(job: Fetch, signal: AbortSignal): Promise<Answer>;
  robots(job: FetchRobots): Promise<RobotsAnswer>;
  save(job: Save, signal: AbortSignal): Promise<SaveOutcome>;
  write(id: number, signal: AbortSignal): Promise<WriteOutcome>;
  findMirrors(key: string): Promise<void>;
  keep(id: number): Promise<unknown>;
  discard(id: number): Promise<void>;
  stepped(nextInMs: number): void;
}

/** Runs the queue: tells it what happens, stores its changes, and performs its effects in a safe order. */
export class Engine {
  readonly #queue: Queue;
  readonly #clock: Clock;
  readonly #world: World;
  readonly #committer: Committer;
  /** The last task of each link that has one. A link's tasks share its staged data, so they take turns. */
  readonly #tasks = new Map<number, { ended: Promise<void>; abort: AbortController }>();
  /** Bodies that are to go once the store works again. */
  readonly #undiscarded: Effect[] = [];
  readonly #turns = new Map<number, () => void>();
  #errands = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(store: Store, memory: Memory, given: Given, clock: Clock, world: World) {
    this.#queue = new Queue(memory, given, clock.now());
    this.#clock = clock;
    this.#world = world;
    this.#committer = new Committer({
      take: () => this.#queue.takeChanges(),
      write: (sets) => store.commit(sets, clock.state),
      failed: (error) => this.#storageFailed(error),
    });
  }

  get queue(): QueueView {
    return this.#queue.view;
  }

  get now(): number {
    return this.#clock.now();
  }

  get storageWorks(): boolean {
    return this.#queue.storageWorks;
  }

  get isStopped(): boolean {
    return this.#queue.isStopped;
  }

  tell(event: QueueEvent): void {
    try {
      this.#step(event);
    } catch (error) {
      console.error(error);
      if (event.kind !== 'bug') this.tell({ kind: 'bug', id: 'id' in event ? event.id : 0, error: String(error) });
    }
  }

  /** Whether all that has happened so far is stored. */
  commit(): Promise<boolean> {
    return this.#committer.commit('now');
  }

  /** Makes one request that belongs to no batch, when its host's turn has come. Rejects once `signal` is aborted. */
  async errand(host: string, signal: AbortSignal, request: (id: number) => Promise<Answer>): Promise<Answer> {
    const id = errandId(++this.#errands);
    let answer: Answer | undefined;
    signal.throwIfAborted();
    const turn = new Promise<void>((resolve, reject) => {
      this.#turns.set(id, resolve);
      signal.addEventListener('abort', () => reject(signal.reason));
    });
    this.tell({ kind: 'errand', id, host });
    try {
      await turn;
      answer = await request(id);
      return answer;
    } finally {
      this.#turns.delete(id);
      this.tell({ kind: 'errandEnded', id, answer });
    }
  }

  #step(event: QueueEvent): void {
    const now = this.#clock.now();
    const { effects, deadline, busy } = this.#queue.handle(event, now);
    clearTimeout(this.#timer);
    // Timers overflow after 24 days.
    if (deadline < Infinity)
      this.#timer = setTimeout(() => this.tell({ kind: 'time' }), Math.ceil(Math.min(deadline - now, HOUR)));
    if (event.kind === 'storage' && event.works) effects.unshift(...this.#undiscarded.splice(0));
    for (const effect of effects) this.#perform(effect);
    // A failure is not answered with another try, or a full disk would be tried without pause.
    const isPenalty = 'answer' in event && event.answer?.kind === 'refused';
    if (event.kind !== 'storage' || event.works) void this.#committer.commit(isPenalty ? 'now' : 'soon');
    this.#world.stepped(busy || !this.storageWorks ? 0 : deadline - now);
  }

  #perform(effect: Effect): void {
    const { id } = effect;
    const world = this.#world;
    switch (effect.kind) {
      case 'fetch':
        return this.#inTurn(id, async (signal) => {
          if (effect.isSuspect) await this.commit();
          const answer = await world.fetch(effect, signal).catch((error: unknown): Answer => {
            if (error instanceof DestinationError) return { kind: 'unstored', trouble: error.trouble };
            if (!signal.aborted) console.error(error);
            return error instanceof StorageError
              ? { kind: 'unstored' }
              : rejected({ cause: 'internal', code: String(error) });
          });
          if (!signal.aborted) this.tell({ kind: 'answer', id, answer });
        });
      case 'fetchRobots':
        return this.#inTurn(id, async () => this.tell({ kind: 'robots', id, answer: await world.robots(effect) }));
      case 'errand':
        return this.#turns.get(id)?.();
      case 'findMirrors':
        return this.#inTurn(id, () => world.findMirrors(effect.key));
      case 'abort':
        return this.#tasks.get(id)?.abort.abort();
      case 'save':
        return this.#inTurn(id, async (signal) => {
          const outcome = await this.#output(signal, () => world.save(effect, signal));
          this.tell({ kind: 'saveEnded', id, outcome });
        });
      case 'keep':
        // On a full disk, memory is the best there is. If the worker ends, the link is fetched again.
        return this.#inTurn(id, () => world.keep(id).then(() => {}, console.warn));
      case 'write':
        return this.#inTurn(id, async (signal) => {
          const outcome = await this.#output(signal, async () =>
            (await this.commit()) ? world.write(id, signal) : { kind: 'untried' as const },
          );
          this.tell({ kind: 'writeEnded', id, outcome });
        });
      case 'discard':
        this.#tasks.get(id)?.abort.abort();
        return this.#inTurn(id, async () => {
          if (!effect.wasSaved || (await this.#committer.commit('soon'))) await world.discard(id);
          else this.#undiscarded.push(effect);
        });
    }
  }

  async #output<Outcome>(signal: AbortSignal, write: () => Promise<Outcome>): Promise<Outcome | Unsaved> {
    try {
      if (!signal.aborted) return await write();
    } catch (error) {
      if (signal.aborted) return { kind: 'untried' };
      if (error instanceof DestinationError) return { kind: 'trouble', trouble: error.trouble };
      if (!(error instanceof StorageError)) {
        console.error(error);
        return { kind: 'trouble', trouble: 'saveFailed' };
      }
      this.#storageFailed(error);
    }
    return { kind: 'untried' };
  }

  #inTurn(id: number, task: (signal: AbortSignal) => Promise<void>): void {
    const earlier = this.#tasks.get(id);
    // Tasks that wait together are aborted together.
    const abort = earlier && !earlier.abort.signal.aborted ? earlier.abort : new AbortController();
    const ended = (earlier?.ended ?? Promise.resolve())
      .then(() => task(abort.signal))
      .catch((error: unknown) => (error instanceof StorageError ? this.#storageFailed(error) : console.error(error)))
      .finally(() => this.#tasks.get(id)?.ended === ended && this.#tasks.delete(id));
    this.#tasks.set(id, { ended, abort });
  }

  #storageFailed(error: unknown): void {
    console.error(error);
    this.tell({ kind: 'storage', works: false });
  }
}
