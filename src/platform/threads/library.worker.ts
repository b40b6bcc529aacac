// The library's database, in the origin's private file system. Only a thread can open that, and only one at a time.
import start from '@sqlite.org/sqlite-wasm';
import { callOn, toolsOn, type LibraryTools } from '../../library/tools';
import { sleep } from '../sleep';
import { serve } from './serve';

/** The thread before this one may take a moment to let go of the files. */
const TRIES = { most: 20, apartMs: 100 };

async function open(): Promise<LibraryTools> {
  const sqlite = await start();
  const options = { name: 'library', forceReinitIfPreviouslyFailed: true };
  for (let tries = 1; ; tries++) {
    try {
      return toolsOn(new (await sqlite.installOpfsSAHPoolVfs(options)).OpfsSAHPoolDb('/library.db'));
    } catch (error) {
      if (tries === TRIES.most) throw error;
      await sleep(TRIES.apartMs);
    }
  }
}

const opened = open();
const TOOLS = { call: async (name: string, given: unknown[]): Promise<unknown> => callOn(await opened, name, given) };

export type LibraryThread = typeof TOOLS;

serve(TOOLS);
