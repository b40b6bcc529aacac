// What has been put into the popup, as pages and the worker share it. It may hold passwords, so it is kept in memory.
import browser from 'webextension-polyfill';

/** The part of a draft that is its list. The rest is the popup's own affair. */
export interface DraftList {
  text: string;
  /** Their bytes lie on the shelf. */
  files: { id: string; name: string; size: number }[];
  columns?: unknown;
}

export interface StoredDraft extends Partial<DraftList> {
  /** New with each change. */
  revision: string;
  /** Why its batch did not start. */
  failure?: string;
}

/** `keepsList`: the batch was of a page, and not of the draft's own list. */
export interface Spent {
  revision: string;
  keepsList: boolean;
}

export const DRAFT_KEYS = { draft: 'draft', place: 'place' };
const area = browser.storage.session;

export const storedDraft = async (): Promise<StoredDraft | undefined> =>
  (await area.get(DRAFT_KEYS.draft))[DRAFT_KEYS.draft] as StoredDraft | undefined;

/** Nothing that was chosen for one batch carries over to the next. */
export const draftAfter = ({ text, files, columns }: Partial<DraftList>, { keepsList }: Spent): StoredDraft => ({
  revision: crypto.randomUUID(),
  ...(keepsList && text !== undefined && { text, files, columns }),
});

/** Clears a draft whose batch has started, or notes why it has not. One that has been changed since is left alone. */
export async function settleDraft(spent: Spent, failure: string | undefined): Promise<void> {
  const draft = (await storedDraft()) ?? { revision: spent.revision };
  if (draft.revision !== spent.revision) return;
  await area.set(
    failure === undefined
      ? { [DRAFT_KEYS.draft]: draftAfter(draft, spent), [DRAFT_KEYS.place]: {} }
      : { [DRAFT_KEYS.draft]: { ...draft, failure } },
  );
}
