import { readFileSync } from 'node:fs';
import { t } from '../src/words/catalog';
import { UserError } from './chromium';
import type { Extension } from './extension';

/** Starts a list through the popup, as a person would. Returns what the popup said of lines that gave no link. */
export async function submit(extension: Extension, file: string): Promise<string | undefined> {
  const popup = await extension.open('popup');
  await popup.getByRole('textbox', { name: t('fieldLinks'), exact: true }).fill(readFileSync(file, 'utf8'));
  await popup.locator('form[aria-busy=false]').waitFor({ timeout: 0 });
  const notices = (await popup.locator('.notice').allInnerTexts()).join('\n');

  const download = popup.locator('button.primary');
  if (await download.isDisabled()) throw new UserError(notices || `${file} has no links.`);
  await download.click();
  await popup.locator('form[aria-busy=false] button.primary:disabled, [role=alert]').waitFor({ timeout: 0 });
  const [failure] = await popup.getByRole('alert').allInnerTexts();
  if (failure) throw new UserError(failure);
  await popup.close();
  return notices || undefined;
}
