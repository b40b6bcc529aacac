import { Hosts } from '../host/hosts';
import type { Reason } from '../host/limits';
import type { Answer } from '../link/answer';
import { RANK } from '../link/id';
import type { Scheduler, Ticket } from '../schedule/scheduler';
import type { Effect } from './effects';
import { Requests } from './requests';

interface Surroundings {
  hosts: Hosts;
  requests: Requests;
  scheduler: Scheduler<Reason>;
  perform(effect: Effect): void;
}

/** Single requests that belong to no batch, such as Look's. They go first, at their host's pace, and are never stored. */
export class Errands {
  readonly #around: Surroundings;
  readonly #names = new Map<number, string>();

  constructor(around: Surroundings) {
    this.#around = around;
  }

  add(id: number, name: string): void {
    const { hosts, scheduler } = this.#around;
    this.#names.set(id, name);
    scheduler.add({ id, host: hosts.named(name).key, rank: RANK.clicked });
  }

  /** False if the ticket is no errand's. */
  startFor({ id }: Ticket): boolean {
    const name = this.#names.get(id);
    if (name === undefined) return false;
    this.#around.requests.start(id, name);
    this.#around.perform({ kind: 'errand', id });
    return true;
  }

  /** With no answer, it was given up. */
  end(id: number, answer: Answer | undefined): void {
    const { requests, scheduler } = this.#around;
    const request = requests.end(id);
    this.#names.delete(id);
    if (!request) scheduler.remove(id);
    else if (answer?.kind === 'refused')
      request.host.noteThrottle(request.start, { status: answer.status, retryAfterMs: answer.retryAfterMs });
    else request.host.noteAccepted(request.start);
  }
}
