// What a link's answer is to the file that it gave before.
import type { Capture } from '../http/hop';
import { rejected } from '../http/verdict';
import type { Answer } from '../link/answer';
import type { Content, Shown } from '../link/content';
import { fileResult, type CopyResult, type FileResult } from '../link/file-result';
import { identityOf, stampOf, type Link } from '../link/link';
import { isInTree, treatmentOf } from '../link/role';
import { promiseOf } from '../names/endings';
import { urlName } from '../names/stated';
import type { Take } from '../take/take';
import { isToBeCopied } from '../take/to-copy';
import { listAsked, type Asking } from '../take/visit';
import type { Members } from './members';

type Asked = Pick<Asking, 'link' | 'take' | 'choices' | 'redirects'>;

/** Whether an earlier file is worth looking for. A list that was once saved as a file must be read all the same. */
export const mayHaveEarlier = (asking: Asked): boolean =>
  listAsked(asking) === undefined && (asking.take.findsBy === undefined || treatmentOf(asking.link).isCrawled);

/** The earlier file, if only a change of it need be asked for. */
export function standIn(file: FileResult, asking: Asked): FileResult | undefined {
  const { link, choices } = asking;
  // A bare page, or a copy with holes or without its scripts, is no reason to leave a page unfetched.
  if (file.type === 'text/html' && isToBeCopied(asking, file.isAttachment) && (!isWhole(file) || choices.runScripts))
    return undefined;
  // A 304 could not show that the earlier file has the checksum which the list states now.
  return link.checksum && link.checksum.hex !== file.sha256
    ? { ...file, etag: undefined, lastModified: undefined }
    : file;
}

/** Whether it has all the parts that there are. */
export const isWhole = ({ copy }: FileResult): boolean =>
  copy !== undefined &&
  copy.parts.lacks.every(({ why }) => /^(notFound|page|action|local|too(Large|Many|Nested))$/.test(why));

/** Whether it must be read for its links, even if it has not changed. */
export const mayHaveLinks = ({ type }: FileResult, { link, take }: Asked): boolean =>
  type === 'text/html' && (take.findsBy === 'pages' || (isInTree(link) && link.stamp === undefined));

/** Whether a link's list says that its file is as it was. */
export const isAsListed = (file: FileResult, link: Link): boolean =>
  stampOf(link) !== undefined && stampOf(link) === file.stamp;

/** What a file is known by in its source. */
export const marksOf = (link: Link): Pick<FileResult, 'identity' | 'stamp' | 'label'> => ({
  identity: link.identity,
  stamp: stampOf(link),
  label:
    (link.text ?? link.author)
      ? { title: link.text, authors: link.authors ?? (link.author ? [link.author] : undefined) }
      : undefined,
});

/** An answer as it stands beside the earlier file. */
export function besideEarlier(answer: Answer, earlier: FileResult | undefined, link: Link): Answer {
  if (!earlier) return answer;
  if (answer.kind === 'unchanged') return { ...answer, file: { ...answer.file, ...marksOf(link) } };
  if (answer.kind !== 'delivered' || (earlier.copy?.servedSha256 ?? earlier.sha256) !== answer.capture.sha256)
    return answer;
  const { capture, finds, trace, validators } = answer;
  const file = stillThat(earlier, { ...capture, crawled: trace }, link);
  return { kind: 'unchanged', status: capture.reply.status, file, finds, trace, validators };
}

/** The earlier file, with what its server says of it now. */
export function stillThat(earlier: FileResult, capture: Capture, link: Link): FileResult {
  const { path, older, size, sha256, copy, signs, fetchedAt } = earlier;
  const now = fileResult(capture, { path, older, ...marksOf(link) });
  return {
    ...now,
    size,
    sha256,
    fetchedAt,
    signs: now.signs ?? signs,
    copy: copy && { ...copy, servedSha256: capture.sha256 },
  };
}

/** What a page's text is to the earlier copy's, if that alone can tell that nothing is to be written. */
export const readsTheSame = (
  earlier: Content | undefined,
  now: Pick<Content, 'main' | 'around' | 'names'>,
  isOfSite: boolean,
): boolean => earlier?.main === now.main && earlier.names === now.names && (!isOfSite || earlier.around === now.around);

/** `mended`: the page is as it was, and its copy is better. `refreshed`: only its menus differ, which a site's copy follows. */
export type Difference = 'same' | 'mended' | 'refreshed' | 'changed';

export function differenceOf(
  earlier: FileResult,
  now: Pick<CopyResult, 'content' | 'parts'>,
  isOfSite: boolean,
): Difference {
  const { content: before, parts } = earlier.copy ?? {};
  // To copy a page that was saved bare is no change of that page.
  if (!parts) return earlier.type === 'text/html' ? 'mended' : 'changed';
  const {
    content,
    parts: { missing },
  } = now;
  if (before?.main !== content.main) return 'changed';
  if (missing < parts.missing) return 'mended';
  // A picture that cannot be had just now has not changed.
  if (missing > parts.missing && before.names === content.names) return 'same';
  if (before.shows !== content.shows) return 'changed';
  return isOfSite && before.around !== content.around ? 'refreshed' : 'same';
}

const MOST_DIFFERENCE = 200;

/** The pieces that a page has gained or lost, unless there are many. */
export function piecesApart(before: Content | undefined, now: Content): number[] | undefined {
  const [old, fresh] = [new Set(before?.pieces), new Set(now.pieces)];
  const apart = [...[...old].filter((one) => !fresh.has(one)), ...[...fresh].filter((one) => !old.has(one))];
  return before && apart.length > 0 && apart.length <= MOST_DIFFERENCE ? apart : undefined;
}

/** Those of the changed pages whose every difference is also on most of the source's `pages`. */
export function changedAlike<Page extends { difference: number[] }>(changed: Page[], pages: number): Page[] {
  const counts = new Map<number, number>();
  for (const piece of changed.flatMap(({ difference }) => difference)) counts.set(piece, (counts.get(piece) ?? 0) + 1);
  return changed.filter(({ difference }) =>
    difference.every((piece) => (counts.get(piece) ?? 0) >= Math.max(3, pages / 2)),
  );
}

/** What a check makes of an answer, given what its source knows. `had`: it has a file of this link. */
export function inCheck(answer: Answer, asking: Asking, members: Members, had: boolean): Answer {
  const { link, asIs } = asking;
  const member = members.get(identityOf(link));
  const isStart = link.role === undefined && member?.isList === true;
  if (answer.kind === 'rejected' && answer.failure.cause === 'notFound' && !link.mirrors && !isStart && (had || member))
    return { kind: 'passed', as: member?.isGone ? 'goneBefore' : member?.isStep ? 'read' : 'gone', status: 404 };
  if (!member?.isList || asIs) return answer;
  const isPage =
    answer.kind === 'delivered'
      ? answer.capture.isPage && answer.capture.folder !== 'listing'
      : answer.kind === 'passed' && answer.trace !== undefined;
  const named = (answer.finds ?? []).filter(
    ({ link: { role }, startsAs }) => role !== 'sitemap' && startsAs !== 'leftOut',
  );
  const isStranger =
    named.length <= 2 && !named.some(({ link: one }) => members.has(identityOf(one)) || promiseOf(urlName(one.url)));
  // A page in a crawl may well lose its links. A start page or a folder that has lost all of them is another page.
  const saysLittle = answer.trace?.isSlight !== false || asking.take.layout !== 'site';
  return isPage && isStranger && saysLittle && (isStart || isInTree(link))
    ? rejected({ cause: 'maintenance' })
    : answer;
}

/** For a picture that was only asked whether it has changed. One that gives no answer has not. */
export function asProbe(answer: Answer, { sha256 }: Shown): Answer {
  if (answer.kind !== 'delivered' && answer.kind !== 'unchanged') return answer;
  const hasChanged = answer.kind === 'delivered' && answer.capture.sha256 !== sha256;
  return { kind: 'passed', as: hasChanged ? 'changed' : 'read', status: 200, unsent: answer.unsent };
}

/** Whether equal bytes under another address are the same file. In a tree, a record or a site they are ordinary. */
export const isToldByBytes = (link: Link, take: Take): boolean =>
  !treatmentOf(link).isVerbatim && take.layout !== 'site';

/** Whether it is a bad sign if another link gave the same. A site has many addresses for one page. */
export const mayHaveTwin = ({ link, take, asIs }: Asking): boolean =>
  treatmentOf(link).isOwn && !link.checksum && !asIs && take.layout !== 'site';
