import { mount } from '../shared/mount';
import { LibraryPage } from './library';
import './library.css';

mount(LibraryPage, 'library');
