// A list in the form that fits into an order.
import type { PackedList, Parcel } from '../../protocol';
import { fromShelf, shelve } from './shelf';

/** An order holds a list of up to this size itself. The browser has room for ten times as much, drafts included. */
const MOST_BYTES = 1024 * 1024;

export async function parcelOf({ chunks, ends, index }: PackedList): Promise<{ parcel: Parcel; release?: () => void }> {
  const bytes = new Blob([chunks, JSON.stringify([index.hosts, [...index.entries]])]);
  if (bytes.size <= MOST_BYTES) return { parcel: { ends, text: await bytes.text() } };
  const shelved = crypto.randomUUID();
  return { parcel: { ends, shelved }, ...(await shelve(shelved, bytes)) };
}

export async function listIn(parcel: Parcel): Promise<PackedList> {
  const bytes = 'text' in parcel ? new Blob([parcel.text]) : await fromShelf(parcel.shelved);
  if (!bytes) throw new Error('The browser has dropped the list');
  const { ends } = parcel;
  const [hosts, entries] = JSON.parse(await bytes.slice(ends.at(-1)).text()) as [string[], number[]];
  return { chunks: bytes.slice(0, ends.at(-1)), ends, index: { hosts, entries: Int32Array.from(entries) } };
}
