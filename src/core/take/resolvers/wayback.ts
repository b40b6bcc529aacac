// For dead links: the Wayback Machine's Availability API names its newest copy.
import * as v from 'valibot';
import { fitting, maybe, parseJson } from '../../base/json';
import type { Resolver } from '../resolver';
import { listAsked, type Asking } from '../visit';
import { leadToList } from './contents';

const Reply = v.object({
  archived_snapshots: v.object({
    closest: maybe(v.object({ status: v.literal('200'), timestamp: v.pipe(v.string(), v.digits()) })),
  }),
});

const isAsked = (asking: Asking): boolean => listAsked(asking)?.reader === 'wayback';

export const wayback: Resolver = {
  readAddress: ({ choices, redirects }, url) =>
    choices.fromArchive && redirects.length === 0
      ? leadToList(`https://archive.org/wayback/available?url=${encodeURIComponent(url)}`, {
          reader: 'wayback',
          start: url,
        })
      : undefined,
  needsWhole: isAsked,
  readPage: (visit) => (isAsked(visit) && !visit.fault ? { is: 'failure', cause: 'notAList' } : undefined),
  readText(visit) {
    if (!isAsked(visit)) return undefined;
    const reply = fitting(Reply, parseJson(visit.text));
    const { timestamp } = reply?.archived_snapshots.closest ?? {};
    // `id_` asks for the bytes as they were, without the archive's own additions.
    if (timestamp)
      return { is: 'lead', to: `https://web.archive.org/web/${timestamp}id_/${visit.link.url}`, named: 'page' };
    return { is: 'failure', cause: reply ? 'notArchived' : 'notAList' };
  },
};
