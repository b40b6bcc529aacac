/** What must be stored cannot be. This alone stops the whole queue; any other error fails one link. */
export class StorageError extends Error {}

/** Runs work on the database or on staged files, whose failures the browser reports as DOMExceptions. */
export async function storing<Value>(work: () => Promise<Value>): Promise<Value> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof DOMException ? new StorageError(error.message, { cause: error }) : error;
  }
}
