import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Link } from '../../core/link/link';
import { defaultFolder, isAbsolute } from '../../core/names/folder';
import { FORMATS } from '../../core/output/formats';
import { dayOf, splitFolder, unknownToken } from '../../core/output/template';
import { takeOf } from '../../core/take/takes';
import { errorText } from '../../platform/messages/ask';
import { order } from '../../platform/messages/orders';
import { counted, t } from '../../words/catalog';
import { Notice } from '../shared/notice';
import { settings, settingsError, updateSettings } from '../shared/settings';
import { FolderField } from './choices/folder-field';
import { Limits } from './choices/limits';
import { Look } from './choices/look';
import { MoreChoices } from './choices/more-choices';
import { Preview } from './choices/preview';
import { SaveAs } from './choices/save-as';
import { SavedBefore } from './choices/saved-before';
import { Bounds, TakeField } from './choices/take';
import { attach, choicesOf, chosen, draft, draftFor, editDraft, files, spendDraft } from './draft';
import { Paste } from './paste/paste';
import { PublisherWarning } from './paste/publisher-warning';
import { useReading } from './paste/use-reading';
import { Picker } from './picker/picker';
import { WholePage } from './picker/whole-page';
import { isWhole } from './source';
import { Tabs } from './tabs';
import { useControlEnter } from './use-control-enter';
import { useSource, type Opening } from './use-source';
import './compose.css';

interface Props extends Opening {
  /** Called within the user's click. */
  onStart?: () => void;
  /** `mustStay`: leave to write to the chosen folder may last only as long as this page. */
  onStarted: (mustStay: boolean) => void;
}

/** Puts a batch together and starts it. The popup and the panel both have one. */
export function Composer({ onStart, onStarted, ...opening }: Props): JSX.Element {
  const { source, choose, leave, page } = useSource(opening);
  const [picked, setPicked] = useState<Link[]>([]);
  const [starting, setStarting] = useState(false);
  const [error, setError] = useState('');
  useEffect(() => void updateSettings(), []);
  const form = useControlEnter();

  const { text, expand, skipHidden, columns, chosenFolder } = draft.value;
  const { keepPages = false } = choicesOf(draft.value.take ?? 'links', draft.value);
  const found = source.is === 'paste' ? undefined : page.found;
  const pasted = useMemo(
    () => ({ text, expand, skipHidden, columns, keepPages, files: files.value }),
    [text, expand, skipHidden, JSON.stringify(columns), keepPages, files.value],
  );
  const taken = useMemo(
    () => ({ links: isWhole(source) && found ? [{ url: found.url }] : source.is === 'links' ? picked : [], keepPages }),
    [source, found?.url, picked, keepPages],
  );
  const { reading, stale: isUnread } = useReading(source.is === 'paste' ? pasted : taken);
  const stale = isUnread || files.value === undefined;
  const summary = reading?.summary;
  const count = summary?.links ?? 0;

  const counting = draftFor(count === 1 && source.is !== 'links' ? summary?.first?.url : undefined);
  const take = counting.take ?? (source.is === 'listing' ? 'listed' : 'links');
  const choices = choicesOf(take, counting);
  const typedFolder = draft.value.folder ?? defaultFolder(summary?.commonestHost ?? '');
  const typed = splitFolder(typedFolder, chosen('template'), dayOf(Date.now()));
  const naming = chosenFolder
    ? { ...typed, folder: [chosenFolder, typed.folder].filter(Boolean).join('/'), destination: 'chosen' }
    : typed;
  const ready = reading && settings.value && count > 0 && !stale && !starting && !unknownToken(naming.template);
  /** It is taken from its tab, as the user sees it, and not fetched again. */
  const drawnTab =
    source.is === 'page' &&
    !takeOf(choices).findsBy &&
    FORMATS[chosen('saveAs')]?.holds !== 'replies' &&
    !keepPages &&
    !choices.runScripts &&
    found?.tabId;

  async function start(event: Event): Promise<void> {
    event.preventDefault();
    if (!ready) return;
    setStarting(true);
    const options = {
      ...naming,
      ...choices,
      saveAs: chosen('saveAs') || undefined,
      savedBefore: counting.savedBefore,
      container: found?.container,
    };
    const spent = { revision: counting.revision, keepsList: source.is !== 'paste' };
    const started = drawnTab
      ? order('archiveTabs', { tabId: drawnTab, which: 'this', naming: { ...naming, saveAs: options.saveAs } }, spent)
      : order('startParcel', { parcel: reading.parcel, options }, spent);
    onStart?.();
    try {
      await started;
      spendDraft(spent);
      leave();
      setError('');
      onStarted(chosenFolder !== undefined);
    } catch (failure) {
      setError(errorText(failure));
    }
    setStarting(false);
  }
  const trouble = error || counting.failure || settingsError.value;

  function drop(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    if (event.type !== 'drop') return;
    attach(event.dataTransfer.files);
    choose({ is: 'paste' });
  }

  return (
    <form
      ref={form}
      class="composer"
      aria-busy={stale || starting || source.is === 'reading'}
      onSubmit={(event) => void start(event)}
      onDragOver={drop}
      onDrop={drop}
    >
      <div class="choices">
        <Tabs
          chosen={source.is === 'paste' ? 'paste' : 'page'}
          onChoose={(tab) => choose({ is: tab === 'paste' ? tab : 'links' })}
        >
          {source.is === 'paste' && <Paste reading={reading} stale={stale} />}
          {source.is === 'reading' && <p class="note">{t('reading')}</p>}
          {source.is === 'links' && <Picker page={page} onPick={setPicked} onWhole={() => choose({ is: 'page' })} />}
          {isWhole(source) && found && (
            <WholePage
              as={source.is === 'listing' && counting.take ? { is: 'page' } : source}
              page={found}
              onPick={() => choose({ is: 'links' })}
            />
          )}
          {source.is !== 'links' && count === 1 && summary?.first && (
            <Look key={summary.first.url} link={summary.first} container={found?.container} />
          )}
        </Tabs>
        <div class="stack options">
          <div class="row wrap spaced">
            <TakeField take={take} />
            <SaveAs />
            <FolderField value={typedFolder} onInput={(folder) => editDraft({ folder })} />
          </div>
          <Bounds take={take} typed={counting.typed} viewers={keepPages ? 0 : (summary?.viewers ?? 0)} />
          {isAbsolute(typedFolder) && <Notice text={t('absoluteFolder', naming.folder)} />}
          {summary && <PublisherWarning papers={summary.papers} />}
          {reading && count > 0 && !drawnTab && !chosen('saveAs') && !chosenFolder && (
            <SavedBefore list={reading.list} place={naming} />
          )}
          <div class="disclosures">
            <MoreChoices take={take} unknownToken={unknownToken(naming.template)} />
            {settings.value && <Limits settings={settings.value} />}
          </div>
        </div>
      </div>
      {trouble && <Notice urgent text={trouble} />}
      <div class="row start">
        <Preview naming={naming} take={take} summary={summary} isPage={source.is === 'page'} />
        <button class="primary" aria-keyshortcuts="Control+Enter" disabled={!ready}>
          {starting
            ? t('starting')
            : drawnTab
              ? t('archivePage')
              : count > 0 && !isWhole(source)
                ? t('downloadCount', counted('links', count))
                : t('download')}
        </button>
      </div>
    </form>
  );
}
