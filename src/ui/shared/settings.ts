import { signal } from '@preact/signals';
import type { Settings } from '../../core/settings';
import { t } from '../../words/catalog';
import { ask, errorText } from '../../platform/ask';

/** The worker's settings as last heard. */
export const settings = signal<Settings | undefined>(undefined);
export const settingsError = signal('');

export async function updateSettings(changes: Partial<Settings> = {}): Promise<void> {
  try {
    settings.value = await ask('settings', changes);
    settingsError.value = '';
  } catch (error) {
    settingsError.value = t('settingsNotStored', errorText(error));
  }
}
