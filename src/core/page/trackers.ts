import { hostOf } from '../url/address';
import { siteOf } from '../url/site';
import { isHidden, type Attributes } from './tree';

/** The commonest counters and advertisers. Most others give themselves away by being invisible. */
const TRACKERS = new Set(
  `doubleclick.net googlesyndication.com google-analytics.com googletagmanager.com googleadservices.com adnxs.com
  scorecardresearch.com quantserve.com amazon-adsystem.com criteo.com taboola.com outbrain.com hotjar.com statcounter.com
  chartbeat.net 2o7.net omtrdc.net demdex.net xiti.com ioam.de vgwort.de tns-counter.ru yadro.ru`.split(/\s+/),
);
const COUNTER_PATH =
  /\/(matomo|piwik)\.php|\/__utm\.gif|CentralAutoLogin|^https?:\/\/(www\.facebook\.com\/tr\b|(pixel|px|mc|bat)\.)/;

/** Whether a page names this part only to count its readers. */
export function isTracker(url: string, pageUrl: string, attributes: Attributes = {}): boolean {
  if (COUNTER_PATH.test(url)) return true;
  if (hostOf(url) === hostOf(pageUrl)) return isHidden(attributes) && url.includes('?');
  const site = siteOf(hostOf(url));
  return TRACKERS.has(site) || (isHidden(attributes) && site !== siteOf(hostOf(pageUrl)));
}
