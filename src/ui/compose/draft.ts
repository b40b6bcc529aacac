import { signal } from '@preact/signals';
import browser from 'webextension-polyfill';
import { PRESETS } from '../../core/names/template';

/** What has been typed into the popup, which closes at any click beside it. */
export interface Draft {
  text: string;
  expand: boolean;
  /** None while the default stands. */
  folder?: string;
  template: string;
}

const EMPTY: Draft = { text: '', expand: true, template: PRESETS.flat };

export const draft = signal(EMPTY);
/** Lists that were picked or dropped, and pastes too long for the box. */
export const files = signal<File[]>([]);

/** It may hold passwords, so it is kept in memory and never on disk. */
const area = (): browser.Storage.StorageArea => browser.storage.session;

export async function loadDraft(): Promise<void> {
  const stored = (await area().get('draft')) as { draft?: Partial<Draft> };
  if (stored.draft && draft.value === EMPTY) draft.value = { ...EMPTY, ...stored.draft };
}

export function editDraft(changes: Partial<Draft>): void {
  draft.value = { ...draft.value, ...changes };
  area().set({ draft: draft.value }).catch(console.warn);
}

export function clearList(): void {
  editDraft({ text: '', expand: true });
  files.value = [];
}
