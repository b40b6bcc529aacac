// Reads a list off the page's thread, so that the popup answers however long the list is.
import { readLines } from '../../core/links/lines';
import { ListBuilder, ListRefused, type ListSummary } from '../../core/links/list';
import { packList, type PackedList } from '../../protocol';

export type Reading = { list: PackedList; summary: ListSummary } | { refused: ListRefused['reason'] };

function read(text: string): Reading {
  try {
    const list = new ListBuilder();
    readLines(text, list);
    const { chunks, index, summary } = list.finish();
    return { list: packList(chunks, index), summary };
  } catch (error) {
    if (error instanceof ListRefused) return { refused: error.reason };
    throw error;
  }
}

onmessage = ({ data }: MessageEvent<string>): void => postMessage(read(data));
