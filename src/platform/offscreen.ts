// A service worker cannot make blob URLs, so this hidden page makes them for it.
import { blobUrl, type UrlOrder } from './blob-urls';

navigator.serviceWorker.onmessage = ({ ports: [port] }: MessageEvent): void => {
  if (!port) return;
  port.onmessage = ({ data }: MessageEvent<UrlOrder>): void => {
    if ('revoke' in data) URL.revokeObjectURL(data.revoke);
    else port.postMessage(blobUrl(data.bytes));
  };
};
