// Listeners are registered at once, or the event that woke the worker would be missed.
import browser from 'webextension-polyfill';
import { LIBRARY_PAGE } from '../platform/library-page';
import { reopenAfterRenewal } from '../platform/messages/renewal';
import { onSiteAccessChange } from '../platform/network/site-access';
import { PANEL_PAGE } from '../platform/panel';
import { setCatalog } from '../words/catalog';
import { answerMenus, createMenus } from './browser/menus';
import { welcome } from './browser/welcome';
import { answerMessages, answerOrders } from './requests/messages';
import { connection, wake, type Worker } from './wake';

setCatalog((key, values) => browser.i18n.getMessage(key, values));
let waking = wake();
/** On a full disk the store may not open, so each later call tries again. */
const ready = (): Promise<Worker> => (waking = waking.catch(wake));
const carryOn = (): void => void ready().then(async ({ engine }) => engine.tell(await connection()));

answerMessages(ready);
answerOrders(ready);
answerMenus(ready);
browser.runtime.onInstalled.addListener(() => void createMenus());
browser.runtime.onInstalled.addListener(({ reason }) => void (reason === 'install' && welcome()));
browser.runtime.onInstalled.addListener(() => void reopenAfterRenewal());
browser.runtime.onStartup.addListener(carryOn);
browser.alarms.onAlarm.addListener(carryOn);
browser.alarms.onAlarm.addListener(
  ({ name }) => void (name === 'watches' && ready().then(({ sources }) => sources.runDue())),
);
browser.notifications.onClicked.addListener(
  (id) => void browser.tabs.create({ url: id.startsWith(LIBRARY_PAGE) ? id : PANEL_PAGE }),
);
onSiteAccessChange(carryOn);
addEventListener('online', carryOn);
addEventListener('offline', carryOn);
