import { mount } from '../shared/mount';
import { Popup } from './popup';
import './popup.css';

mount(Popup, 'name');
