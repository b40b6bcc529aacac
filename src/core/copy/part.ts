import { base64 } from '@scure/base';
import { filetypeinfo } from 'magic-bytes.js';
import mime from 'mime';
import { pictureIn } from '../http/sniff';
import type { Shown } from '../link/content';
import { urlName } from '../names/stated';
import { decodeSheet } from '../page/decode';
import { sharedFile, type SharedFile } from './shared';
import { readSheet, type Sheet } from './sheet';

export const dataAddress = (type: string, bytes: Uint8Array): string => `data:${type};base64,${base64.encode(bytes)}`;

/** A part as it came. */
export interface Fetched {
  /** Where it came from in the end. */
  url: string;
  type: string;
  bytes: Uint8Array;
  /** One that a tab had comes without. */
  marks?: Omit<Shown, 'url'>;
}

/** One that a tab had already, by the address that it `asked` for. */
export type Loaded = Fetched & { asked: string };

/** A fetched body that pages may share. What is worked out from it is worked out once. */
export class Part {
  #address: string | undefined;
  #sheet: Sheet | undefined;
  #file: Promise<SharedFile | undefined> | undefined;
  #habits: string[] | undefined;

  /** `url` is where it came from in the end. */
  constructor(
    readonly url: string,
    readonly contentType: string,
    readonly bytes: Uint8Array,
    readonly marks?: Fetched['marks'],
  ) {}

  get isPage(): boolean {
    return /html/i.test(this.contentType);
  }

  get asAddress(): string {
    return (this.#address ??= dataAddress(this.#type, this.bytes));
  }

  /** None for what is neither a picture nor a font. */
  get asFile(): Promise<SharedFile | undefined> {
    const type = this.#type;
    const extension =
      pictureIn(this.bytes, type) ?? (/^(image|font)\/|font/.test(type) && (mime.getExtension(type) ?? 'bin'));
    return (this.#file ??= extension ? sharedFile(this.url, extension, this.bytes) : Promise.resolve(undefined));
  }

  /** For a script: whether it takes clicks on links over, and whether it loads more scripts as it needs them. */
  get habits(): string[] {
    const read = (text: string): string[] => [
      ...(text.includes('.pushState(') ? ['routes'] : []),
      ...(/\bimport\(|webpackChunk/.test(text) ? ['loads'] : []),
    ];
    return (this.#habits ??= /script/.test(this.contentType) ? read(new TextDecoder().decode(this.bytes)) : []);
  }

  get #type(): string {
    const stated = /^(image|font)\/[\w.+-]+/i.exec(this.contentType)?.[0].toLowerCase();
    return (
      stated ??
      filetypeinfo(this.bytes.subarray(0, 32))[0]?.mime ??
      mime.getType(urlName(this.url)) ??
      'application/octet-stream'
    );
  }

  asSheet(pageEncoding: string): Sheet {
    return (this.#sheet ??= readSheet(decodeSheet(this.bytes, this.contentType, pageEncoding)));
  }
}
