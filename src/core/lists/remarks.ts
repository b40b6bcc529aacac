import { withoutPasswords } from '../url/address';

/** Why a line that was meant as a link gave none. */
type Fault =
  | 'notAnAddress'
  | 'scheme'
  | 'relative'
  | 'tooLong'
  | 'undecodable'
  | 'checksum'
  | 'sharedChecksum'
  | 'emptyColumn'
  | 'entryWithoutLink'
  | 'brokenEntry';
/** Why a line that may be only text gave none. */
type Skip = 'noLink' | 'comment';
/** What is to be said of a line whose link was taken. */
type Note = 'garbledTitle' | 'guessedEncoding' | 'absoluteFolder' | 'extraCells' | 'ignoredOptions';

export interface Remark<Reason = Fault | Skip | Note> {
  line: number;
  file?: string;
  text: string;
  reason: Reason;
}

export type ProblemReason = Fault | Skip;
export type NoteReason = Note;

export const isFault = (reason: Remark['reason']): boolean => reason !== 'noLink' && reason !== 'comment';

export const REMARKS_SHOWN = 100;

function withoutBrokenPassword(word: string): string {
  const [from, to] = [word.search(/:[^/]/), word.lastIndexOf('@')];
  return from >= 0 && to > from + 1 ? `${word.slice(0, from)}:…${word.slice(to)}` : word;
}

/** Counts what there is to say about a list's lines, and keeps the first few. */
export class Remarks<Reason> {
  count = 0;
  readonly first: Remark<Reason>[] = [];

  add(remark: Remark<Reason>): void {
    if (++this.count > REMARKS_SHOWN) return;
    // In a broken address, a password may hold a slash.
    const text = withoutPasswords(remark.text.slice(0, 1000)).replace(/\S+/g, withoutBrokenPassword);
    this.first.push({ ...remark, text: text.slice(0, 120) });
  }
}
