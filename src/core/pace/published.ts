// Hosts that say in their terms what they allow, and ban beyond it, so that learning would be too dear.
import { HOUR, MINUTE, SECOND } from '../base/time';
import { Rules } from '../settings/rules';

export interface PublishedLimit {
  pattern: string;
  minGapMs?: number;
  atOncePerHost?: number;
  bytesPerSecond?: number;
  source: string;
}

/** Requests that leave evenly do not arrive so. */
const MARGIN = 1.05;
const per = (requests: number, spanMs: number): number => Math.ceil((MARGIN * spanMs) / requests);

const WIKIMEDIA = 'https://wikitech.wikimedia.org/wiki/Robot_policy';

/** Where a host has several limits, by path or by span, the strictest stands for all. */
export const PUBLISHED: readonly PublishedLimit[] = [
  {
    pattern: '*.arxiv.org',
    minGapMs: per(1, 3 * SECOND),
    atOncePerHost: 1,
    source: 'https://info.arxiv.org/help/api/tou.html',
  },
  {
    pattern: '*.ncbi.nlm.nih.gov',
    minGapMs: per(3, SECOND),
    source: 'https://www.ncbi.nlm.nih.gov/home/about/policies/',
  },
  {
    pattern: 'www.loc.gov',
    minGapMs: per(20, MINUTE),
    source: 'https://www.loc.gov/apis/json-and-yaml/working-within-limits/',
  },
  { pattern: 'upload.wikimedia.org', atOncePerHost: 2, bytesPerSecond: 25_000_000 / 8, source: WIKIMEDIA },
  { pattern: 'commons.wikimedia.org', minGapMs: per(5, SECOND), atOncePerHost: 1, source: WIKIMEDIA },
  { pattern: '*.wikipedia.org', minGapMs: per(5, SECOND), atOncePerHost: 1, source: WIKIMEDIA },
  { pattern: 'zenodo.org', minGapMs: per(2000, HOUR), source: 'https://developers.zenodo.org/#rate-limiting' },
  // The Archive has no page on it. This quotes its staff, on the limit of its index.
  {
    pattern: 'web.archive.org',
    minGapMs: per(60, MINUTE),
    source: 'https://github.com/edgi-govdata-archiving/wayback/issues/137',
  },
  { pattern: '*.sec.gov', minGapMs: per(10, SECOND), source: 'https://www.sec.gov/about/developer-resources' },
];

const published = new Rules(PUBLISHED);

export const publishedFor = (name: string): PublishedLimit | undefined => published.find(name);
