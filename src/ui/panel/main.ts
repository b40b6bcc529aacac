import { loadDraft } from '../compose/draft';
import { mount } from '../shared/mount';
import { Panel } from './panel';
import './panel.css';

void loadDraft();
mount(Panel, 'name');
