import { signal } from '@preact/signals';
import browser from 'webextension-polyfill';
import { DEFAULT_MOST_LINKS } from '../../core/base/limits';
import type { BatchOptions } from '../../core/batch/options';
import type { ReadOptions } from '../../core/lists/formats/options';
import { DEFAULTS } from '../../core/settings/settings';
import type { Take } from '../../core/take/visit';
import { readExtensions } from '../../core/url/tree';
import type { Sight } from '../../core/view/sight';
import { fromShelf, shelve } from '../../platform/messages/shelf';
import {
  DRAFT_KEYS,
  draftAfter,
  storedDraft,
  type DraftList,
  type Spent,
  type StoredDraft,
} from '../../platform/messages/stored-draft';
import { settings } from '../shared/settings';

/** What has been put into the popup, which closes at any click beside it. The panel's form shows the same. */
export interface Draft extends ReadOptions, Omit<DraftList, 'columns'>, Pick<StoredDraft, 'revision' | 'failure'> {
  /** None of these three while its default stands. */
  folder?: string;
  /** The name of a picked folder that takes the place of Downloads. */
  chosenFolder?: string;
  template?: string;
  saveAs?: string;
  savedBefore?: BatchOptions['savedBefore'];
  keepPages: boolean;
  /** None while the user has not chosen. */
  take?: Take | 'links';
  /** What Look saw. It counts only while this address is the whole list. */
  looked?: { url: string; sight: Sight; unticked: string[] };
  runScripts: boolean;
  /** As typed. */
  levels?: string;
  mostLinks: string;
  leaveOut: string;
  extensions: string;
  ignoreRobots: boolean;
}

/** One that the shelf has lost has no bytes. */
export interface DraftFile {
  name: string;
  bytes: Blob | undefined;
}

const EMPTY: Draft = {
  revision: crypto.randomUUID(),
  text: '',
  files: [],
  expand: true,
  keepPages: false,
  runScripts: false,
  mostLinks: '',
  leaveOut: '',
  extensions: '',
  ignoreRobots: false,
};

export const draft = signal(EMPTY);
/** Lists that were picked or dropped, and pastes too long for the box. None while they are being brought. */
export const files = signal<DraftFile[] | undefined>([]);

const area = browser.storage.session;
/** Tells this page's own writes from another's. */
const writer = crypto.randomUUID();
const bytesById = new Map<string, Blob | undefined>();

async function show(next: Draft): Promise<void> {
  const idsOf = (one: Draft): string => one.files.map(({ id }) => id).join();
  const before = idsOf(draft.value);
  draft.value = next;
  if (idsOf(next) === before && next.files.every(({ id }) => bytesById.get(id))) return;
  files.value = undefined;
  for (const { id } of next.files) if (!bytesById.get(id)) bytesById.set(id, await fromShelf(id));
  if (idsOf(draft.value) === idsOf(next))
    files.value = next.files.map(({ id, name }) => ({ name, bytes: bytesById.get(id) }));
}

function adopt(stored: (StoredDraft & { writer?: string }) | undefined): void {
  if (stored && (stored.writer !== writer || stored.failure)) void show({ ...EMPTY, ...stored } as Draft);
}

area.onChanged.addListener((changes) => adopt(changes[DRAFT_KEYS.draft]?.newValue as StoredDraft | undefined));

export async function loadDraft(): Promise<void> {
  adopt(await storedDraft());
}

export function editDraft(changes: Partial<Draft>): void {
  void show({ ...draft.value, ...changes, failure: undefined, revision: crypto.randomUUID() });
  store();
}

function store(): void {
  area.set({ [DRAFT_KEYS.draft]: { ...draft.value, writer, at: Date.now() } }).catch(console.warn);
}

export function attach(added: Iterable<File>): void {
  const entries = Array.from(added, (file) => {
    const id = crypto.randomUUID();
    bytesById.set(id, file);
    // Another page can have it only once it is there, so it is told again then.
    shelve(id, file).then(({ release }) => (release(), store()), console.warn);
    return { id, name: file.name, size: file.size };
  });
  editDraft({ files: [...draft.value.files, ...entries] });
}

/** The worker does this too, but cannot for a draft that was too large to store. */
export function spendDraft(spent: Spent): void {
  if (draft.value.revision === spent.revision) adopt(draftAfter(draft.value, spent));
}

/** The draft as it counts for a list, with what Look chose if that list is the address that it looked at. */
export function draftFor(only: string | undefined): Omit<Draft, 'take'> & { take?: Take } {
  const { take, levels } = draft.value;
  const looked = draft.value.looked?.url === only ? draft.value.looked : undefined;
  const seen = looked?.sight.take;
  return {
    ...draft.value,
    looked,
    take: take === 'links' ? undefined : (take ?? seen),
    levels: levels ?? (seen === 'linked' && (take ?? seen) === seen ? '0' : ''),
  };
}

/** The draft's choice, else the user's default. */
export const chosen = (name: 'template' | 'saveAs'): string => draft.value[name] ?? (settings.value ?? DEFAULTS)[name];

/** Only what the form shows for the chosen `take` counts. */
export function optionsOf({
  savedBefore,
  keepPages,
  runScripts,
  take,
  ignoreRobots,
  ...typed
}: ReturnType<typeof draftFor>): Partial<BatchOptions> {
  const general = {
    saveAs: chosen('saveAs') || undefined,
    savedBefore,
    take,
    ignoreRobots,
    unticked: typed.looked?.unticked,
  };
  const extensions = readExtensions(typed.extensions);
  const bounds = {
    levels: typed.levels ? Number(typed.levels) : undefined,
    mostLinks: Number(typed.mostLinks) || DEFAULT_MOST_LINKS,
    leaveOut: typed.leaveOut.split(/[\s,]+/).filter(Boolean),
  };
  switch (take) {
    case undefined:
      return { ...general, keepPages, runScripts: runScripts && !keepPages };
    case 'listed':
      return { ...general, keepPages, extensions };
    case 'linked':
      return { ...general, ...bounds, extensions };
    case 'pictures':
      return { ...general, mostLinks: bounds.mostLinks };
    case 'site':
      return { ...general, ...bounds, runScripts };
  }
}
