import { base64 } from '@scure/base';
import { filetypeinfo } from 'magic-bytes.js';
import mime from 'mime';
import { urlName } from '../names/stated';
import { decodeSheet } from '../page/decode';
import { readSheet, type Sheet } from './sheet';

export const dataAddress = (type: string, bytes: Uint8Array): string => `data:${type};base64,${base64.encode(bytes)}`;

/** A part as it came. */
export interface Fetched {
  /** Where it came from in the end. */
  url: string;
  type: string;
  bytes: Uint8Array;
}

/** One that a tab had already, by the address that it `asked` for. */
export type Loaded = Fetched & { asked: string };

/** A fetched body that pages may share. What is worked out from it is worked out once. */
export class Part {
  #address: string | undefined;
  #sheet: Sheet | undefined;

  /** `url` is where it came from in the end. */
  constructor(
    readonly url: string,
    readonly contentType: string,
    readonly bytes: Uint8Array,
  ) {}

  get isPage(): boolean {
    return /html/i.test(this.contentType);
  }

  get asAddress(): string {
    const stated = /^(image|font)\/[\w.+-]+/i.exec(this.contentType)?.[0];
    const known = (): string | null =>
      filetypeinfo(this.bytes.subarray(0, 32))[0]?.mime ?? mime.getType(urlName(this.url));
    return (this.#address ??= dataAddress(stated ?? known() ?? 'application/octet-stream', this.bytes));
  }

  asSheet(pageEncoding: string): Sheet {
    return (this.#sheet ??= readSheet(decodeSheet(this.bytes, this.contentType, pageEncoding)));
  }
}
