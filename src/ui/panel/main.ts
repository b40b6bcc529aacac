import { mount } from '../shared/mount';
import { Panel } from './panel';
import './panel.css';

mount(Panel, 'name');
