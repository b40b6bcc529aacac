import browser from 'webextension-polyfill';
import { IS_FIREFOX } from './is-firefox';

/** Firefox closes the popup as a file picker opens, so there the popup first moves into a tab. */
export function openFilePicker(input: HTMLInputElement | null): void {
  if (IS_FIREFOX && browser.extension.getViews({ type: 'popup' }).includes(window))
    void browser.tabs.create({ url: location.href }).then(() => close());
  else input?.click();
}
