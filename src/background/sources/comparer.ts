import { DAY } from '../../core/base/time';
import type { BatchView } from '../../core/batch/batch';
import type { Admitted } from '../../core/link/answer';
import type { WriteOutcome } from '../../core/queue/events';
import { changedAlike } from '../../core/source/compare';
import { goneFrom, missedIn, troubleOf, type Seen } from '../../core/source/members';
import type { Take } from '../../core/take/take';
import { takeOf } from '../../core/take/takes';
import { passwordFor } from '../../core/trust/request';
import { Receipts, type Row } from '../outputs/receipts';
import { keyOf } from '../../core/take/key';
import type { Link } from '../../core/link/link';
import { Sites } from '../outputs/site/sites';
import { Crawls } from '../transfer/crawls';
import { Items } from './items';

type Compared = WriteOutcome & { kind: 'compared' };

interface Ports {
  receipts: Receipts;
  items: Items;
  crawls: Crawls;
  sites: Sites;
}

export const seenIn = (rows: Row[]): Seen[] =>
  rows.flatMap(({ link, status, result, isRepeat }) =>
    isRepeat ? [] : { link, status, url: result?.file?.url, heard: result?.attempts.at(-1)?.status },
  );

/** Takes a check that has no link left to its next stage. */
export async function compare({ receipts, items, crawls, sites }: Ports, batch: BatchView): Promise<Compared> {
  const [known, rows] = [await items.of(batch), await receipts.all(batch)];
  if (!known) throw new RangeError(`Batch ${batch.id} is no check`);
  const [run, take, { stage }] = [seenIn(rows), takeOf(batch.options), batch.record.comparison ?? { stage: undefined }];
  const nothing = { kind: 'compared', finds: [], stale: [], alike: [] } satisfies Partial<Compared>;
  const trouble = troubleOf(known.members, run);
  if (trouble) return { ...nothing, comparison: { stage: 'done', trouble } };

  const unchanged = rows.filter(({ status, result }) => status === 'unchanged' && result?.file?.copy?.content);
  const probes =
    stage === undefined
      ? new Map(unchanged.flatMap((row) => probesOf(row, take)).map((one) => [one.key, one]))
      : undefined;
  if (probes?.size) return { ...nothing, comparison: { stage: 'pictures' }, finds: [...probes.values()] };
  const hasChanged = ({ key }: Admitted): boolean => batch.table.statusAt(batch.positionOf(key) ?? -1) === 'changed';
  const inWant = stage === 'recopying' ? undefined : await (await sites.of(batch))?.pagesInWant();
  const isStale = (row: Row): boolean =>
    inWant?.has(row.link.url) === true || (stage === 'pictures' && probesOf(row, take).some(hasChanged));
  const stale = unchanged.filter(isStale);
  if (stale.length > 0)
    return { ...nothing, comparison: { stage: 'recopying' }, stale: stale.map(({ position }) => position) };

  // Its bytes may have come under another address.
  const paths = new Set(rows.map(({ result }) => result?.file?.path));
  const gone = goneFrom(known.members, run).filter((member) => !paths.has(known.fileOf(member)?.path ?? ''));
  const links = gone.map(({ url, identity }): Link => ({ role: 'entry', of: 'list', url, identity }));
  const pages = rows.filter(({ result }) => result?.file?.copy);
  const changed = pages.flatMap(({ position, status, result }) => {
    const difference = status === 'changed' && result?.file?.copy?.content?.difference;
    return difference ? { position, difference } : [];
  });
  const alike = changedAlike(changed, pages.length).map(({ position }) => position);
  const { dates } = (await crawls.evidenceOf(batch)) ?? {};
  const proofs = pages.flatMap(({ link, status, position }) => {
    const [date, before] = [dates?.get(keyOf(link, take)), known.fileOf(link)];
    return status === 'changed' && !alike.includes(position) && date !== undefined && before
      ? date > before.fetchedAt - DAY
      : [];
  });
  return {
    ...nothing,
    comparison: {
      stage: 'done',
      missed: missedIn(known.members, run).length,
      datesHeld: proofs.length > 0 ? proofs.every(Boolean) : undefined,
    },
    finds: links.map((link) => ({ link, key: keyOf(link, take), startsAs: 'gone' })),
    alike,
  };
}

/** The links that ask whether a page's pictures and frames have changed at their addresses. */
function probesOf({ link: own, result }: Row, take: Take): Admitted[] {
  return (result?.file?.copy?.content?.shown ?? [])
    .filter(({ freshUntil = 0 }) => freshUntil < Date.now())
    .map(({ page, ...was }) => {
      const link: Link = {
        role: 'part',
        kind: 'other',
        url: was.url,
        was,
        page,
        authorization: passwordFor(own, was.url),
      };
      return { link, key: keyOf(link, take) };
    });
}
