import type { Hop } from '../../../http/hop';
import type { Page } from '../../../page/page';
import type { Contents } from '../contents';

/** A service that lists a record's files through an API. */
export interface Repository {
  name: string;
  /** The API's address for a record's own. Software that anyone can host is known only once its `page` has come. */
  apiFor(url: URL, page?: Page): string | undefined;
  /** Undefined if the reply is not as the service documents it. `start` is the record's own address. */
  read(json: unknown, reply: Hop, start: URL): Contents | undefined;
}

/** An address on another host of the same service. */
export function onHost({ protocol, port }: URL, host: string, path: string): string {
  return `${protocol}//${host}${port && `:${port}`}${path}`;
}

export const encodePath = (path: string): string => path.split('/').map(encodeURIComponent).join('/');
