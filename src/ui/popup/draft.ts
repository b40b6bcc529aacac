import { signal } from '@preact/signals';
import browser from 'webextension-polyfill';

/** What has been typed into the popup, which closes at any click beside it. */
export interface Draft {
  text: string;
  /** None while the default stands. */
  folder?: string;
}

const EMPTY: Draft = { text: '' };

export const draft = signal(EMPTY);

export async function loadDraft(): Promise<void> {
  const stored = (await browser.storage.local.get('draft')) as { draft?: Draft };
  if (stored.draft && draft.value === EMPTY) draft.value = stored.draft;
}

export function editDraft(changes: Partial<Draft>): void {
  draft.value = { ...draft.value, ...changes };
  void browser.storage.local.set({ draft: draft.value });
}
