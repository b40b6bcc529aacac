import { MINUTE, type Random } from '../base/time';
import type { BatchData } from '../batch/record';
import type { Capture } from '../http/hop';
import type { Announcement } from '../http/quota';
import { isBatchFileId } from '../link/id';
import type { SaveTrouble } from '../link/save-trouble';
import { totalOf } from '../link/status';
import type { TraitsOf } from '../output/batch-options';
import type { Settings } from '../settings/settings';
import { handleAnswer, type Judges } from './answers';
import { BatchWrites } from './batch-writes';
import type { Changes, Memory } from './changes';
import { DisguisedRefusals } from './disguised-refusals';
import type { Effect } from './effects';
import type { QueueEvent } from './events';
import { failIfWaitIsTooLong } from './long-waits';
import { Owners } from './owners';
import { Saves } from './saves';
import { Siblings } from './siblings';
import { startRequests } from './starts';
import { Streaks } from './streaks';
import { handleCommand } from './user-actions';
import { QueueView } from './view';

export interface Step {
  effects: Effect[];
  /** When to send a `time` event, unless another comes first. */
  deadline: number;
  /** Whether any transfer or save is under way. */
  busy: boolean;
}

export interface Given {
  settings: Settings;
  random: Random;
  traitsOf: TraitsOf;
}

/** The whole of Mosey's deciding: it is told the time and what happened, and answers with what to do. */
export class Queue {
  readonly view: QueueView;
  readonly #present: { now: number; settings: Settings; random: Random };
  readonly #effects: Effect[] = [];
  readonly #owners: Owners;
  readonly #judges: Judges;
  readonly #saves: Saves;
  readonly #writes: BatchWrites;
  #storageWorks = true;
  #accessWithheld = false;
  #nextSweepAt = -Infinity;

  constructor(memory: Memory, { settings, random, traitsOf }: Given, now: number) {
    this.#present = { now, settings, random };
    this.#owners = new Owners(memory, this.#present, traitsOf, (effect) => this.#effects.push(effect));
    this.#judges = {
      streaks: new Streaks(this.#owners),
      disguised: new DisguisedRefusals(this.#owners),
      siblings: new Siblings(this.#owners),
    };
    this.#saves = new Saves(this.#owners);
    this.#writes = new BatchWrites(this.#owners);
    this.view = new QueueView(this.#owners);
  }

  get storageWorks(): boolean {
    return this.#storageWorks;
  }

  /** Whether nothing can be fetched until the user acts. */
  get isStopped(): boolean {
    return !this.#storageWorks || this.#accessWithheld;
  }

  handle(event: QueueEvent, now: number): Step {
    const { scheduler, links, gatherings } = this.#owners;
    this.#present.now = now;
    this.#route(event);
    if (now >= this.#nextSweepAt) this.#forgetHosts();
    this.#noteIdleHosts();
    gatherings.release();
    if (this.#storageWorks) this.#writes.start();
    const deadline = this.isStopped ? Infinity : startRequests(this.#owners, this.#judges);
    // Parts may have been given up instead of started.
    gatherings.release();
    if (this.#storageWorks) this.#saves.start();
    const busy = scheduler.running + links.saving.size > 0 || this.#writes.busy;
    return { effects: this.#effects.splice(0), deadline, busy };
  }

  takeChanges(): Changes {
    const { bucket, outage, hosts, batches, links, requests } = this.#owners;
    const queue = { bucket, outage: outage.record, arrivals: links.arrivals, isAllPaused: requests.isAllPaused };
    const [ofHosts, ofBatches, ofLinks] = [hosts.takeChanges(), batches.takeChanges(), links.takeChanges()];
    return {
      queue,
      hosts: ofHosts.hosts,
      forgottenHosts: ofHosts.forgottenHosts,
      events: ofHosts.events,
      batches: ofBatches.batches,
      statuses: ofBatches.statuses,
      found: ofBatches.found,
      results: ofLinks.results,
      links: ofLinks.links,
      history: ofLinks.history,
    };
  }

  #route(event: QueueEvent): void {
    const owners = this.#owners;
    switch (event.kind) {
      case 'time':
        return;
      case 'batch':
        return this.#open(event.batch, event.given ?? []);
      case 'removed': {
        const batch = owners.batches.find(event.batch);
        return batch && owners.batches.close(batch);
      }
      case 'settings':
        return this.#applySettings(event.settings);
      case 'command':
        return handleCommand(owners, this.#writes, event.command);
      case 'sent':
        return owners.requests.noteSent(event.id);
      case 'heard':
        return this.#heard(event.id, event.announcement);
      case 'robots': {
        const host = owners.requests.find(event.id)?.host;
        owners.robots.end(event.id, event.answer);
        return host && failIfWaitIsTooLong(owners, host);
      }
      case 'answer':
        if (event.answer.kind === 'unstored') this.#unstored(event.id, event.answer.trouble);
        return handleAnswer(owners, this.#judges, event.id, event.answer);
      case 'errand':
        return owners.errands.add(event.id, event.host);
      case 'errandEnded':
        return owners.errands.end(event.id, event.answer);
      case 'browsed':
        // Mosey's own tab is no visitor.
        return owners.requests.isDrawing ? undefined : owners.hosts.find(owners.hosts.keyOf(event.host))?.giveWay();
      case 'mirror':
        return void owners.links.tell(event.id, { on: 'diverted', from: event.from, to: event.to });
      case 'saveEnded':
        return this.#saves.end(event.id, event.outcome);
      case 'writeEnded':
        return this.#writes.end(event.id, event.outcome);
      case 'bug':
        if (isBatchFileId(event.id)) this.#writes.end(event.id, { kind: 'trouble', trouble: 'saveFailed' });
        else if (owners.links.find(event.id))
          owners.links.tell(event.id, { on: 'failed', failure: { cause: 'internal', code: event.error } });
        return;
      case 'storage':
        this.#storageWorks = event.works;
        return;
      case 'connection':
        owners.outage.noteConnection(event.seemsOnline);
        this.#accessWithheld = event.accessWithheld ?? false;
    }
  }

  #open(data: BatchData, given: Capture[]): void {
    const { hosts, batches, links, scheduler } = this.#owners;
    if (batches.find(data.record.id)) return;
    if (data.record.phase.is === 'ended') return void batches.open(data);
    // A hold is about the links that it kept. With those gone, new ones get a fresh start.
    const stale = hosts.held().filter(({ key }) => this.#isIdle(key) && this.#owners.sourcesOf(key).length === 0);
    for (const host of stale) host.release();
    if (stale.length > 0) scheduler.review();

    const batch = batches.open(data);
    for (const [position, capture] of given.entries()) links.tell(batch.idAt(position), { on: 'given', capture });
    for (const lane of batch.table.lanes.filter(({ progress }) => totalOf(progress) > 0)) {
      const host = hosts.named(lane.host);
      host.holdIfDelayIsTooLong();
      if (host.record.hold) this.#owners.perform({ kind: 'findMirrors', id: 0, key: host.key });
      failIfWaitIsTooLong(this.#owners, host);
    }
  }

  #unstored(id: number, trouble: SaveTrouble | undefined): void {
    if (trouble) this.#owners.batches.of(id).tell({ on: 'troubled', trouble });
    else this.#storageWorks = false;
  }

  #applySettings(settings: Settings): void {
    this.#present.settings = settings;
    this.#owners.regroup();
    for (const host of this.#owners.hosts.listed()) host.noteNewSettings();
  }

  #heard(id: number, announcement: Announcement | undefined): void {
    const { requests, scheduler } = this.#owners;
    const request = requests.noteHead(id);
    if (!request || !announcement) return;
    const { host, start } = request;
    host.noteQuota(announcement, { nth: start.nth, othersRunning: scheduler.runningOn(host.key) - 1 });
    failIfWaitIsTooLong(this.#owners, host);
  }

  #noteIdleHosts(): void {
    const { hosts, scheduler } = this.#owners;
    const idle = scheduler.takeIdle();
    for (const key of idle) this.#judges.disguised.noteIdle(hosts.find(key));
    this.#judges.streaks.endIdle(idle);
  }

  #isIdle(key: string): boolean {
    const { scheduler, batches } = this.#owners;
    return !scheduler.hasWork(key) && [...batches.lanesAt(key)].every(({ progress }) => progress.left === 0);
  }

  #forgetHosts(): void {
    const { hosts, batches, scheduler } = this.#owners;
    for (const key of hosts.forget((one) => this.#isIdle(one))) {
      scheduler.forget(key);
      batches.forgetHost(key);
    }
    this.#nextSweepAt = this.#present.now + MINUTE;
  }
}
