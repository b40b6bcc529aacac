// Keeps a page that is being drawn from borrowing what a request of Mosey's own would not have had.
import browser, { type DeclarativeNetRequest } from 'webextension-polyfill';
import { hostOf, LOCAL_ENDINGS, LOCAL_PATTERNS } from '../../core/url/address';
import { siteOf } from '../../core/url/site';
import { IS_FIREFOX } from '../is-firefox';

type Rule = Omit<DeclarativeNetRequest.Rule, 'id'>;

/** Above those of single requests. Only one page is drawn at a time. */
const FIRST_ID = 2_000_000_000;

/** Whether a tab can be kept from a reply by its head. */
export const CAN_KEEP_TO_PAGES = !IS_FIREFOX;

/** A file would be downloaded, a password asked for, and a bot check passed by its own script. */
const NO_PAGE: object[] = [
  {
    excludedResponseHeaders: [
      { header: 'content-type', values: ['text/html*', 'application/xhtml+xml*'] },
      { header: 'location' },
    ],
  },
  {
    responseHeaders: [
      { header: 'content-disposition', excludedValues: ['inline*'] },
      { header: 'www-authenticate' },
      { header: 'cf-mitigated' },
    ],
  },
];

/** Returns how to lift them. The tab can go to `url` and to no other page, as Mosey judges each step itself. */
export async function fenceIn(tabId: number, url: string): Promise<() => Promise<void>> {
  const block = (condition: Rule['condition']): Rule => ({ condition, action: { type: 'block' } });
  const rules: Rule[] = [
    block({ resourceTypes: ['main_frame'] }),
    ...[`|${url}|`, `|${url}#`].map((urlFilter): Rule => ({
      priority: 2,
      condition: { resourceTypes: ['main_frame'], urlFilter },
      action: { type: 'allow' },
    })),
    ...(CAN_KEEP_TO_PAGES
      ? NO_PAGE.map((condition) => ({ ...block({ resourceTypes: ['main_frame'], ...condition }), priority: 3 }))
      : []),
    block({ requestDomains: LOCAL_ENDINGS }),
    ...LOCAL_PATTERNS.map((host) => block({ regexFilter: `^[a-z]+://(?:[^/]*@)?${host}[:/]` })),
    {
      condition: { excludedRequestDomains: [siteOf(hostOf(url))] },
      action: { type: 'modifyHeaders', requestHeaders: [{ header: 'cookie', operation: 'remove' }] },
    },
  ];
  const addRules = rules.map((rule, nth) => ({
    ...rule,
    id: FIRST_ID + nth,
    condition: { ...rule.condition, tabIds: [tabId] },
  }));
  const removeRuleIds = addRules.map(({ id }) => id);
  await browser.declarativeNetRequest.updateSessionRules({ removeRuleIds, addRules });
  return () => browser.declarativeNetRequest.updateSessionRules({ removeRuleIds });
}
