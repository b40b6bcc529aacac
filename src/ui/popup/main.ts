import { loadDraft } from '../compose/draft';
import { activeTab } from '../compose/picker/scan';
import { IS_DROPPED, loadPlace, PICKED_TAB } from '../compose/place';
import { mount } from '../shared/mount';
import { Popup } from './popup';
import './popup.css';

// Under the toolbar its size follows its content, and elsewhere its window.
document.body.classList.toggle('dropped', IS_DROPPED);
// The browser gives it at most 600 pixels, and less on a low screen.
document.body.style.setProperty('--room', `${Math.min(598, screen.availHeight - Math.min(screenY, 160) - 12)}px`);

const opened = activeTab(PICKED_TAB).catch(() => undefined);
void Promise.all([opened, loadPlace(opened), loadDraft()]).then(([tab]) => mount(() => Popup({ tab }), 'name'));
