import type { Batch } from './batch';
import type { Changes, HistoryEntry, LiveLink, Result, ThrottleEvent } from './records';

/** Gathers changes to batches and links until they are taken to be stored. */
export class Journal {
  #batches = new Set<Batch>();
  #links = new Map<number, LiveLink>();
  #results = new Map<number, Result>();
  #history: HistoryEntry[] = [];
  #events: ThrottleEvent[] = [];

  batch(batch: Batch): void {
    this.#batches.add(batch);
  }

  link(link: LiveLink): void {
    this.#links.set(link.id, link);
  }

  ended(result: Result): void {
    this.#links.delete(result.id);
    this.#results.set(result.id, result);
  }

  saved(entry: HistoryEntry): void {
    this.#history.push(entry);
  }

  event(event: ThrottleEvent): void {
    this.#events.push(event);
  }

  take(): Pick<Changes, 'batches' | 'marks' | 'links' | 'results' | 'history' | 'events'> {
    const batches = [...this.#batches];
    const changes = {
      batches: batches.map(({ record }) => record),
      marks: batches.flatMap((batch) => batch.takeChangedMarks()),
      links: [...this.#links.values()],
      results: [...this.#results.values()],
      history: this.#history,
      events: this.#events,
    };
    this.#batches = new Set();
    this.#links = new Map();
    this.#results = new Map();
    this.#history = [];
    this.#events = [];
    return changes;
  }
}
