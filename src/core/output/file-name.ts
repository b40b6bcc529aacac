import mime from 'mime';
import { mediaType, wasDecoded, type Capture } from '../http/hop';
import {
  extensionOf,
  namesAFile,
  namesAPage,
  namesAScript,
  promiseOf,
  splitEnding,
  WEB_PICTURES,
} from '../names/endings';
import { safeName } from '../names/safe';
import { dispositionName, urlName } from '../names/stated';

/** Where the library's first choice is not what people expect, or a type says nothing of the format. */
const EXTENSIONS = new Map([
  ['audio/mpeg', 'mp3'],
  ['video/quicktime', 'mov'],
  ['application/x-gzip', 'gz'],
  ['application/x-zip-compressed', 'zip'],
  ['application/octet-stream', ''],
]);

const UNPACKED = new Map([
  ['gz', ''],
  ['gzip', ''],
  ['tgz', '.tar'],
  ['svgz', '.svg'],
  ['br', ''],
  ['zst', ''],
]);

/** A safe name for a capture, true to what its bytes are. */
export function fileName(capture: Capture): string {
  const name = givenName(capture);
  return safeName(withEnding(wasDecoded(capture.reply.headers) && !capture.isPacked ? unpacked(name) : name, capture));
}

function givenName({ redirects, reply }: Capture): string {
  const stated = safeName(dispositionName(reply.headers)?.split(/[/\\]/).at(-1) ?? '');
  const last = safeName(urlName(reply.url));
  const first = safeName(urlName(redirects[0]?.url ?? reply.url));
  // Storage services often lead from `data.csv` to a bare hash.
  const lastSaysLess = promiseOf(first) && (!extensionOf(last) || namesAScript(last));
  const folder = new URL(reply.url).pathname.split('/').findLast(Boolean) ?? '';
  return stated || (lastSaysLess ? first : last || first) || safeName(urlName(`http://-/${folder}`)) || 'index';
}

function unpacked(name: string): string {
  const ending = UNPACKED.get(extensionOf(name));
  return ending === undefined ? name : name.slice(0, name.lastIndexOf('.')) + ending;
}

function withEnding(name: string, { reply, isPage, isPacked, picture }: Capture): string {
  if (isPage) return namesAPage(name) ? name : `${name}.html`;
  if (picture && isOtherPicture(name, picture)) return `${splitEnding(name)[0]}.${picture}`;
  const type = mediaType(reply.headers);
  // What is labelled HTML and is no page was mislabelled, and what is labelled gzip may have been unpacked.
  const wrongLabel = type === 'text/html' || (type.endsWith('gzip') && wasDecoded(reply.headers) && !isPacked);
  const extension = picture ?? (wrongLabel ? '' : (EXTENSIONS.get(type) ?? mime.getExtension(type)));
  if (!extension) return name;
  if (namesAScript(name) && extension !== 'txt') return `${splitEnding(name)[0]}.${extension}`;
  // Papers have names such as `journal.pone`, whose last part is no ending.
  const isSure = extension === picture || /^(pdf|epub|docx?|xlsx|pptx|mp[34])$/.test(extension);
  const lacksEnding = isSure
    ? !namesAFile(name) && mime.getType(name) !== type && !isSameKind(name, type)
    : /^(zip|csv)$/.test(extension) && !hasKnownEnding(name) && /[A-Z ]/.test(name);
  return lacksEnding || !extensionOf(name) ? `${name}.${extension}` : name;
}

const isSameKind = (name: string, type: string): boolean =>
  /^(image|audio|video)\//.test(type) && /^(image|audio|video)\//.test(mime.getType(name) ?? '');

export const hasKnownEnding = (name: string): boolean =>
  extensionOf(name) !== '' && (promiseOf(name) !== undefined || mime.getType(name) !== null);

/** Whether a name and an extension are those of two different picture formats of the web. */
export function isOtherPicture(name: string, extension: string): boolean {
  const [one, other] = [name, extension].map((text) => WEB_PICTURES[mime.getType(text) ?? '']);
  return one !== undefined && other !== undefined && one !== other;
}
