import browser from 'webextension-polyfill';

/** A web page, other than the store that Mosey has just come from. */
const BEING_READ = /^https?:\/\/(?!(chromewebstore\.google\.com|addons\.mozilla\.org)\/)/;

/** An extension that is loaded from a folder is installed anew at each start of the browser, so this is noted. */
export async function welcome(): Promise<void> {
  const { welcomed } = await browser.storage.local.get('welcomed');
  if (welcomed) return;
  await browser.storage.local.set({ welcomed: true });
  const [front] = await browser.tabs.query({ active: true, lastFocusedWindow: true });
  await browser.tabs.create({
    url: '/src/ui/welcome/index.html',
    active: !BEING_READ.test(front?.pendingUrl ?? front?.url ?? ''),
  });
}
