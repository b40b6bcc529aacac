// A service worker cannot make blob URLs, so this hidden page makes them for it.
import type { UrlOrder } from './blob-urls';

navigator.serviceWorker.onmessage = ({ ports: [port] }: MessageEvent): void => {
  if (!port) return;
  port.onmessage = ({ data }: MessageEvent<UrlOrder>): void => {
    if ('revoke' in data) URL.revokeObjectURL(data.revoke);
    // With any other type, the browser would change the file's extension to match.
    else port.postMessage(URL.createObjectURL(new Blob([data.bytes], { type: 'application/octet-stream' })));
  };
};
