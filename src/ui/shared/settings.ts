import { signal } from '@preact/signals';
import type { Settings, SettingsChange } from '../../core/settings/settings';
import { ask, errorText } from '../../platform/messages/ask';
import { order } from '../../platform/messages/orders';
import { t } from '../../words/catalog';

/** The worker's settings as last heard. */
export const settings = signal<Settings | undefined>(undefined);
export const settingsError = signal('');

export async function updateSettings(change?: SettingsChange): Promise<void> {
  try {
    settings.value = await (!change
      ? ask('settings', {})
      : 'pattern' in change
        ? order('rule', change)
        : order('settings', change));
    settingsError.value = '';
  } catch (error) {
    settingsError.value = t('settingsNotStored', errorText(error));
  }
}
