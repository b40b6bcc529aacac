import mime from 'mime';
import { extensionOf, promiseOf } from './endings';
import { urlName } from './stated';

/** What a link says of itself, beside its address. `icon` is all that its classes and a small picture in it say. */
export interface LinkHints {
  text?: string;
  title?: string;
  type?: string;
  download?: string;
  icon?: string;
}

/** Course pages often have the file's name only in the link's text: "Week 1.pdf", "Slides (PDF)". */
const NAME_IN_TEXT = /[.([]([a-z][a-z\d]{1,4})\b[^a-z]*([kmg]b\W*)?$/i;

export const nameInText = (text: string): string => `a.${NAME_IN_TEXT.exec(text.slice(-40))?.[1] ?? ''}`;

const KIND = /(?<![a-z\d])(pdf|docx?|xlsx?|pptx?|zip|csv|epub|mp3|mp4)(?![a-z\d])/i;
const KIND_ALONE = new RegExp(
  String.raw`^\W*((download|view|full[ -]?text|open)( as)?\W+)?${KIND.source}(\W+(file|document|datei|version|download))?\W*$`,
  'i',
);

/** The extension of the file that a link seems to be for, if it seems to be for one. */
export function extensionHinted(
  url: string,
  { text = '', title = '', type = '', download = '', icon = '' }: LinkHints,
): string | undefined {
  const query = [...new URL(url).searchParams];
  const kinds = [
    mime.getExtension(type),
    ...query.map(([key, value]) =>
      /^(format|type|fmt|ext|filetype|output)$/i.test(key) ? KIND.exec(value)?.[0] : undefined,
    ),
    ...[text, title].map((words) => (KIND_ALONE.test(words) ? KIND.exec(words)?.[0] : undefined)),
    KIND.exec(icon)?.[0],
  ];
  const names = [
    urlName(url),
    download,
    nameInText(text),
    nameInText(title),
    ...query.map(([, value]) => (value.includes('://') ? '' : value)),
    ...kinds.map((kind) => `a.${kind ?? ''}`),
  ];
  const named = names.find(promiseOf);
  return named && extensionOf(named);
}
