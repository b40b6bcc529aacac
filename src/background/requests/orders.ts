import { errorText } from '../../platform/messages/ask';
import { closeOrder, openOrders, type Order, type Outcome } from '../../platform/messages/orders';
import { tidyShelf } from '../../platform/messages/shelf';
import { settleDraft, storedDraft } from '../../platform/messages/stored-draft';
import type { ReplyOf, RequestOf } from '../../protocol';
import { counted, t } from '../../words/catalog';
import { notify } from '../browser/notifier';

/** Does what pages have ordered. An order that the worker ended over is done again, so its handler must bear that. */
export class Orders {
  readonly #handle: (order: Order) => Promise<unknown>;
  readonly #underWay = new Set<string>();
  /** When each was given that has been taken up. A look at the open ones may be a moment old. */
  readonly #takenUp = new Map<string, number>();

  constructor(handle: (order: Order) => Promise<unknown>) {
    this.#handle = handle;
  }

  async takeUp(): Promise<void> {
    const fresh = (await openOrders()).filter(({ id, at }) => !this.#underWay.has(id) && this.#takenUp.get(id) !== at);
    for (const { id, at } of fresh) {
      this.#underWay.add(id);
      this.#takenUp.set(id, at);
    }
    await Promise.all(fresh.map((order) => this.#do(order).finally(() => this.#underWay.delete(order.id))));
    await tidyShelf(stillWanted);
  }

  async #do(order: Order): Promise<void> {
    const outcome: Outcome = await this.#handle(order).then(
      (reply) => ({ reply }),
      (error: unknown) => ({ error: errorText(error) }),
    );
    if (order.spends) await settleDraft(order.spends, 'error' in outcome ? outcome.error : undefined);
    if (await closeOrder(order, outcome)) return;
    if ('error' in outcome) notify('order', t('orderFailed'), outcome.error);
    else if (order.name === 'archiveTabs') notifyOfClosedTabs(outcome.reply as ReplyOf<'archiveTabs'>);
  }
}

export function notifyOfClosedTabs({ closed }: ReplyOf<'archiveTabs'>): void {
  if (closed.length > 0) notify('page', counted('closedTabs', closed.length), closed.join('\n'));
}

async function stillWanted(): Promise<string[]> {
  const [{ files = [] } = {}, orders] = await Promise.all([storedDraft(), openOrders()]);
  const parcels = orders.flatMap(({ name, request }) =>
    name === 'startParcel' ? (request as RequestOf<'startParcel'>).parcel : [],
  );
  return [...files.map(({ id }) => id), ...parcels.flatMap((one) => ('shelved' in one ? one.shelved : []))];
}
