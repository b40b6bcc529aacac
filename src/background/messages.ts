import browser, { type Runtime } from 'webextension-polyfill';
import { batchOf } from '../core/queue/link-id';
import { changeSettings, choices } from '../core/settings';
import { overview } from '../core/view/overview';
import type { Message, Name, ReplyOf, RequestOf } from '../protocol';
import { readRows } from './rows';
import type { Worker } from './wake';

const EVENTS_SHOWN = 50;

const HANDLERS: { [N in Name]: (worker: Worker, request: RequestOf<N>) => Promise<ReplyOf<N>> } = {
  start: ({ batches }, { list, options }) => batches.add(list, options),

  async command({ batches, engine }, command) {
    if ('id' in command && !(await batches.open(command.on === 'link' ? batchOf(command.id) : command.id))) return;
    engine.tell({ kind: 'command', command });
    await engine.commit();
  },

  remove: ({ batches }, { batch }) => batches.remove(batch),

  async retryStorage({ engine }) {
    if (await engine.commit()) engine.tell({ kind: 'storage', works: true });
  },

  async settings({ engine, store }, changes) {
    if (Object.keys(changes).length === 0) return engine.ledger.settings;
    const settings = changeSettings(engine.ledger.settings, changes);
    engine.tell({ kind: 'settings', settings });
    await store.putSettings(choices(settings));
    return settings;
  },

  async status({ announcer, batches, engine, store }, query) {
    announcer.watched();
    const events = await store.events(EVENTS_SHOWN);
    return { ...overview(engine.ledger, batches.closed, query), events, storageWorks: engine.storageWorks };
  },

  rows: readRows,
};

/** Only the extension's own pages may command the worker. A content script has its page's address. */
const isOwnPage = ({ id, url }: Runtime.MessageSender): boolean =>
  id === browser.runtime.id && (url?.startsWith(browser.runtime.getURL('')) ?? false);

function handle<N extends Name>(worker: Worker, { name, request }: Message<N>): Promise<ReplyOf<N>> {
  return HANDLERS[name](worker, request);
}

export function answerMessages(ready: Promise<Worker>): void {
  browser.runtime.onMessage.addListener((message: unknown, sender: Runtime.MessageSender) =>
    isOwnPage(sender) ? ready.then((worker) => handle(worker, message as Message)) : undefined,
  );
}
