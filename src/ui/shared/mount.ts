import { h, render, type FunctionComponent } from 'preact';
import browser from 'webextension-polyfill';
import { renewStaleWorker } from '../../platform/messages/renewal';
import { setCatalog, t, type Key } from '../../words/catalog';
import './base.css';

export function mount(Page: FunctionComponent, title: Key): void {
  setCatalog((key, values) => browser.i18n.getMessage(key, values));
  renewStaleWorker().catch(console.warn);
  document.documentElement.lang = t('language');
  document.title = t(title);
  render(h(Page, null), document.body);
}
