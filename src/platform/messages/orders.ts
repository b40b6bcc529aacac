// The popup may close at any instant, and a message that it has sent to a sleeping worker is then lost. So what a click
// asks for is left in the browser's memory, in one call, and stays there until the worker has done it.
import browser from 'webextension-polyfill';
import type { Message, Orderable, ReplyOf, RequestOf } from '../../protocol';
import type { Spent } from './stored-draft';

export interface Order extends Message<Orderable> {
  id: string;
  at: number;
  /** The draft that is to be cleared once it is done. */
  spends?: Spent;
}

export type Outcome = { reply: unknown } | { error: string };
type Answer = Outcome & { answers: string };

const PREFIX = 'order ';
const area = browser.storage.session;

/** Like `ask`, but done even if this page closes at once. Two orders that spend one draft are one order. */
export async function order<N extends Orderable>(name: N, request: RequestOf<N>, spends?: Spent): Promise<ReplyOf<N>> {
  const id = spends?.revision ?? crypto.randomUUID();
  const answered = Promise.withResolvers<Outcome>();
  const hear = (message: unknown): Promise<true> | undefined => {
    if ((message as Partial<Answer>).answers !== id) return undefined;
    answered.resolve(message as Answer);
    return Promise.resolve(true);
  };
  browser.runtime.onMessage.addListener(hear);
  try {
    await area.set({ [PREFIX + id]: { id, at: performance.timeOrigin + performance.now(), name, request, spends } });
    const outcome = await answered.promise;
    if ('error' in outcome) throw new Error(outcome.error);
    return outcome.reply as ReplyOf<N>;
  } finally {
    browser.runtime.onMessage.removeListener(hear);
  }
}

/** The oldest first. */
export async function openOrders(): Promise<Order[]> {
  const keys = (await area.getKeys()).filter((key) => key.startsWith(PREFIX));
  return keys.length > 0 ? (Object.values(await area.get(keys)) as Order[]).sort((a, b) => a.at - b.at) : [];
}

export function onOrder(listener: () => void): void {
  area.onChanged.addListener((changes) => {
    if (Object.entries(changes).some(([key, { newValue }]) => key.startsWith(PREFIX) && newValue)) listener();
  });
}

/** Whether the page that gave the order was still there to hear of it. */
export async function closeOrder({ id }: Order, outcome: Outcome): Promise<boolean> {
  await area.remove(PREFIX + id);
  return (await browser.runtime.sendMessage({ ...outcome, answers: id }).catch(() => false)) === true;
}
