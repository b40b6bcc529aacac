import { expose } from 'comlink';
import { PAGE_TOOLS } from './threads/page-tools';

navigator.serviceWorker.onmessage = ({ ports: [port] }: MessageEvent): void => port && expose(PAGE_TOOLS, port);
