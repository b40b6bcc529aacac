import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { CAN_CHOOSE_FOLDERS, chooseFolder } from '../../../platform/chosen-folders';
import { t } from '../../../words/catalog';
import { draft, editDraft } from '../draft';
import { IS_DROPPED, moveIntoTab } from '../place';

/** Where the batch's folder lies: in Downloads, or in a folder of the user's choice. */
export function Destination(): JSX.Element {
  const [wasRefused, setRefused] = useState(false);
  const { chosenFolder } = draft.value;
  function choose(): void {
    if (!CAN_CHOOSE_FOLDERS) return setRefused(true);
    // The browser's leave to write lasts only as long as the page that asked, and a popup closes at once.
    if (IS_DROPPED) return moveIntoTab();
    // It rejects when the user closes the dialog.
    chooseFolder().then((name) => editDraft({ chosenFolder: name }), console.warn);
  }
  return (
    <div class="row wrap">
      <p class="note grow folder">
        {wasRefused ? t('noFolderPicker') : chosenFolder ? t('inChosenFolder', chosenFolder) : t('inDownloads')}
      </p>
      {chosenFolder && (
        <button type="button" class="quiet" onClick={() => editDraft({ chosenFolder: undefined })}>
          {t('useDownloads')}
        </button>
      )}
      <button type="button" class="quiet" onClick={choose}>
        {t('chooseFolder')}
      </button>
    </div>
  );
}
