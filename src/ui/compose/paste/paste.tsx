import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { t } from '../../../words/catalog';
import { formatBytes } from '../../../words/units';
import { IconButton } from '../../shared/icon';
import { Notice } from '../../shared/notice';
import { attach, draft, editDraft } from '../draft';
import { IS_DROPPED, IS_FOR_IMPORT, moveIntoTab } from '../place';
import type { Reading } from './reader.worker';
import { describeCount, Summary } from './summary';

/** A text box with more in it than this takes seconds over each key. */
const MOST_CHARACTERS = 1_000_000;
const UNDOABLE_CHARACTERS = 30_000;

function insert(box: HTMLTextAreaElement, text: string): void {
  if (text.length > MOST_CHARACTERS) return attach([new File([text], t('pastedText'))]);
  // Only this old command leaves a step to undo. It takes seconds over thousands of lines.
  if (text.length < UNDOABLE_CHARACTERS && document.execCommand('insertText', false, text)) return;
  box.setRangeText(text, box.selectionStart, box.selectionEnd, 'end');
  editDraft({ text: box.value });
}

function onPaste(event: ClipboardEvent & { currentTarget: HTMLTextAreaElement }): void {
  const { clipboardData: data, currentTarget: box } = event;
  const [plain = '', html = ''] = ['text/plain', 'text/html'].map((type) => data?.getData(type));
  if (data?.files.length && !plain) attach(data.files);
  else if (/<a\s/i.test(html))
    void import('../../../core/lists/rich-text').then(({ withHiddenLinks }) =>
      insert(box, withHiddenLinks(plain, html)),
    );
  else if (plain.length > MOST_CHARACTERS) insert(box, plain);
  else return;
  event.preventDefault();
}

export function Paste({ reading, stale }: { reading: Reading | undefined; stale: boolean }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const { files } = draft.value;
  const pickFile = (): void => (IS_DROPPED ? moveIntoTab(undefined, 'import') : picker.current?.click());
  return (
    <>
      {IS_FOR_IMPORT && files.length === 0 && (
        <Notice text={t('importHere')}>
          <button type="button" onClick={pickFile}>
            {t('chooseFile')}
          </button>
        </Notice>
      )}
      <textarea
        aria-label={t('fieldLinks')}
        placeholder={t('fieldLinksHint')}
        rows={8}
        wrap="off"
        spellcheck={false}
        autofocus
        value={draft.value.text}
        onPaste={onPaste}
        onInput={({ currentTarget }) => editDraft({ text: currentTarget.value })}
      />
      {files.map((file, nth) => (
        <div key={nth} class="row card attached">
          <span class="grow clip">{file.name}</span>
          <span class="note">{formatBytes(file.size)}</span>
          <IconButton
            icon="cancel"
            label={t('actionOn', t('removeRule'), file.name)}
            onClick={() => editDraft({ files: files.toSpliced(nth, 1) })}
          />
        </div>
      ))}
      <div class="row">
        <p class="note grow" role="status">
          {reading && !(stale && files.length > 0) ? describeCount(reading.summary) : t('reading')}
        </p>
        <button type="button" class="quiet" onClick={pickFile}>
          {t('importFile')}
        </button>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            attach(currentTarget.files ?? []);
            currentTarget.value = '';
          }}
        />
      </div>
      {reading && <Summary reading={reading} />}
    </>
  );
}
