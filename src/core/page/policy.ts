// What a page says of how its links are to be followed.
import type { Attributes } from './tree';

const POLICIES = [
  'no-referrer',
  'same-origin',
  'strict-origin',
  'origin',
  'strict-origin-when-cross-origin',
  'origin-when-cross-origin',
  'no-referrer-when-downgrade',
  'unsafe-url',
] as const;
export type Policy = (typeof POLICIES)[number];

export const DEFAULT_POLICY: Policy = 'strict-origin-when-cross-origin';

/** The last referrer policy that a header or attribute names. */
export const readPolicy = (text = ''): Policy | undefined =>
  text
    .toLowerCase()
    .split(',')
    .map((name) => POLICIES.find((one) => one === name.trim()))
    .findLast(Boolean);

/** An element's own, which outranks its page's. */
export const policyIn = ({ rel = '', referrerpolicy }: Attributes): Policy | undefined =>
  /(^|\s)noreferrer(\s|$)/i.test(rel) ? 'no-referrer' : referrerpolicy ? readPolicy(referrerpolicy) : undefined;

/** Whether scripts are told to send a link as something other than a plain GET. */
export const hasMethodIn = (attributes: Attributes): boolean =>
  !/^get$/i.test(attributes['data-method'] ?? attributes['data-turbo-method'] ?? 'get') ||
  ['hx-post', 'hx-put', 'hx-patch', 'hx-delete'].some((name) => name in attributes);
