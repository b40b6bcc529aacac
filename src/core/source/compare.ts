// What a link's answer is to the file that it gave before.
import type { Capture } from '../http/hop';
import type { Answer } from '../link/answer';
import { fileResult, type FileResult } from '../link/file-result';
import { stampOf, type Link } from '../link/link';
import { isInTree, treatmentOf } from '../link/role';
import type { Take } from '../take/take';
import { isToBeCopied } from '../take/to-copy';
import { listAsked, type Asking } from '../take/visit';

type Asked = Pick<Asking, 'link' | 'take' | 'choices' | 'redirects'>;

/** Whether an earlier file is worth looking for. A list that was once saved as a file must be read all the same. */
export const mayHaveEarlier = (asking: Asked): boolean =>
  listAsked(asking) === undefined && (asking.take.findsBy === undefined || treatmentOf(asking.link).isCrawled);

/** The earlier file, if only a change of it need be asked for. */
export function standIn(file: FileResult, asking: Asked): FileResult | undefined {
  const { link, take, choices } = asking;
  if (file.type === 'text/html') {
    const mayHaveLinks = take.findsBy === 'pages' || (isInTree(link) && link.stamp === undefined);
    // A bare page, or a copy with holes or without its scripts, is no reason to leave a page unfetched.
    const isWanting = isToBeCopied(asking, file.isAttachment) && (file.copy?.parts.missing !== 0 || choices.runScripts);
    if (mayHaveLinks || isWanting) return undefined;
  }
  // A 304 could not show that the earlier file has the checksum which the list states now.
  return link.checksum && link.checksum.hex !== file.sha256
    ? { ...file, etag: undefined, lastModified: undefined }
    : file;
}

/** Whether a link's list says that its file is as it was. */
export const isAsListed = (file: FileResult, link: Link): boolean =>
  stampOf(link) !== undefined && stampOf(link) === file.stamp;

/** What a file is known by in its source. */
export const marksOf = (link: Link): Pick<FileResult, 'identity' | 'stamp'> => ({
  identity: link.identity,
  stamp: stampOf(link),
});

/** An answer as it stands beside the earlier file. `isCheck`: the batch reads its source again. */
export function besideEarlier(answer: Answer, earlier: FileResult | undefined, link: Link, isCheck: boolean): Answer {
  if (!earlier) return answer;
  if (answer.kind === 'unchanged') return { ...answer, file: { ...answer.file, ...marksOf(link) } };
  if (answer.kind === 'rejected' && answer.failure.cause === 'notFound' && isCheck && !link.mirrors)
    return { kind: 'passed', as: 'gone', status: 404 };
  const { size, sha256, copy } = earlier;
  if (answer.kind !== 'delivered' || answer.finds?.length || (copy?.servedSha256 ?? sha256) !== answer.capture.sha256)
    return answer;
  const file = { ...fileResult(answer.capture, { path: earlier.path, ...marksOf(link) }), size, sha256, copy };
  return { kind: 'unchanged', status: answer.capture.reply.status, file };
}

/** Whether a whole copy that was saved before says what this one does. */
export const saysTheSame = (earlier: FileResult | undefined, gist: string): earlier is FileResult =>
  earlier?.copy?.gist === gist && earlier.copy.parts.missing === 0;

/** Of a capture that differs from the earlier file. To copy a bare page, or to mend a copy, is no change of its page. */
export const isChangeOf = (earlier: FileResult, { toCopy }: Capture): boolean =>
  !toCopy || earlier.type !== 'text/html' || earlier.copy?.parts.missing === 0;

/** Whether equal bytes under another address are the same file. In a tree, a record or a site they are ordinary. */
export const isToldByBytes = (link: Link, take: Take): boolean =>
  !treatmentOf(link).isVerbatim && take.layout !== 'site';

/** Whether it is a bad sign if another link gave the same. A site has many addresses for one page. */
export const mayHaveTwin = ({ link, take, asIs }: Asking): boolean =>
  treatmentOf(link).isOwn && !link.checksum && !asIs && take.layout !== 'site';
