import { signal } from '@preact/signals';
import browser from 'webextension-polyfill';
import type { ReadOptions } from '../../core/lists/formats/options';
import type { BatchOptions } from '../../core/output/batch-options';
import { DEFAULTS } from '../../core/settings/settings';
import type { Sight } from '../../core/take/look';
import { OPTIONS, type OptionName } from '../../core/take/options';
import { choicesFor, optionsFor, takeOf, type Choices, type TakeName, type Typed } from '../../core/take/takes';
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
  /** None while the user has not chosen. */
  take?: TakeName;
  /** The take's options, as they were typed and ticked. */
  typed: Partial<Record<OptionName, string | boolean>>;
  /** What Look saw. It counts only while this address is the whole list. */
  looked?: { url: string; sight: Sight; unticked: string[] };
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
  typed: {},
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
export function draftFor(only: string | undefined): Draft {
  const looked = draft.value.looked?.url === only ? draft.value.looked : undefined;
  const { take = looked?.sight.take, typed } = draft.value;
  // Look has shown what the page itself links to.
  return {
    ...draft.value,
    looked,
    take,
    typed: looked && take === looked.sight.take ? { levels: '0', ...typed } : typed,
  };
}

export const editOption = (name: OptionName, value: string | boolean): void =>
  editDraft({ typed: { ...draft.value.typed, [name]: value } });

/** The draft's choice, else the user's default. */
export const chosen = (name: 'template' | 'saveAs'): string => draft.value[name] ?? (settings.value ?? DEFAULTS)[name];

/** Only what the form shows for the take counts. */
export function choicesOf(take: TakeName, { typed, looked }: Draft): Choices {
  const shown = [...shownOptions(take, typed, 'main'), ...shownOptions(take, typed, 'more')];
  const valueOf = (name: OptionName): Typed[OptionName] => {
    const value = typed[name];
    return OPTIONS[name].kind === 'list' && typeof value === 'string' ? value.split(/[\s,]+/).filter(Boolean) : value;
  };
  return {
    ...choicesFor(take, Object.fromEntries(shown.map((name) => [name, valueOf(name)]))),
    unticked: looked?.unticked,
  };
}

export const shownOptions = (take: TakeName, typed: Typed, place: 'main' | 'more'): OptionName[] =>
  optionsFor(take, typed).filter((name) => takeOf({ take }).options[name]?.place === place);
