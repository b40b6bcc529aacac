import { mount } from '../shared/mount';
import { Options } from './options';
import './options.css';

mount(Options, 'optionsTitle');
