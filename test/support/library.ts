import start from '@sqlite.org/sqlite-wasm';
import { callOn, toolsOn } from '../../src/library/tools';

const sqlite = await start();

/** The real library, in memory. */
export function libraryInMemory() {
  let tools;
  return async (name, ...given) => callOn((tools ??= toolsOn(new sqlite.oo1.DB(':memory:'))), name, given);
}
