// Reads a list off the page's thread, so that the popup answers however long the list is.
import { MAX_FILE_BYTES } from '../../../core/base/limits';
import type { Link } from '../../../core/link/link';
import type { ReadOptions } from '../../../core/lists/formats/options';
import { ListBuilder, ListRefused, type ListSummary } from '../../../core/lists/list';
import { readList } from '../../../core/lists/read';
import { parcelOf } from '../../../platform/messages/parcel';
import { packList, type PackedList, type Parcel } from '../../../protocol';

export interface Source extends Partial<ReadOptions> {
  text?: string;
  files?: { name: string; bytes: Blob | undefined }[];
  links?: Link[];
  keepPages: boolean;
}

export interface Reading {
  list: PackedList;
  parcel: Parcel;
  summary: ListSummary;
  /** Then the list is empty. */
  refusal?: { reason: ListRefused['reason']; file: string };
}

async function read({ text = '', files = [], links = [], keepPages, ...chosen }: Source): Promise<Reading> {
  const options = { expand: false, ...chosen };
  const list = new ListBuilder(!keepPages);
  try {
    for (const [position, link] of links.entries()) list.add(position + 1, link.url, link);
    await readList({ text }, list, options);
    for (const { name, bytes: blob } of files) {
      list.file = name;
      if (!blob || blob.size > MAX_FILE_BYTES) throw new ListRefused(blob ? 'fileTooLarge' : 'unreadable', name);
      const { readListFile } = await import('../../../core/lists/read-file');
      await readListFile(new Uint8Array(await blob.arrayBuffer()), name, list, options);
    }
    return await finish(list);
  } catch (error) {
    const { reason, file } = error instanceof ListRefused ? error : new ListRefused('unreadable', list.file);
    const nothing = await finish(new ListBuilder());
    return { ...nothing, summary: { ...nothing.summary, hasRanges: list.hasRanges }, refusal: { reason, file } };
  }
}

/** Lets go of the list that was read last, if it is on the shelf. */
let release: (() => void) | undefined;

async function finish(builder: ListBuilder): Promise<Reading> {
  const { chunks, index, summary } = builder.finish();
  const list = packList(chunks, index);
  release?.();
  const packed = await parcelOf(list);
  release = packed.release;
  return { list, summary, parcel: packed.parcel };
}

onmessage = ({ data }: MessageEvent<Source>): void => void read(data).then((reading) => postMessage(reading));
