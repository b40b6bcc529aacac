// SHA-256 in steps, whose state can be stored or sent to another thread.
import { createSHA256, type IHasher } from 'hash-wasm';

let shared: Promise<IHasher> | undefined;

const from = (hasher: IHasher, state: Uint8Array | undefined): IHasher => (state ? hasher.load(state) : hasher.init());

/** Rejects if another version of the library made the state. */
export async function hashOn(state: Uint8Array | undefined, bytes: Uint8Array): Promise<Uint8Array> {
  return from(await (shared ??= createSHA256()), state)
    .update(bytes)
    .save();
}

export async function endHash(state: Uint8Array | undefined): Promise<string> {
  return from(await (shared ??= createSHA256()), state).digest('hex');
}

/** The browser's own hash is several times faster, but cannot take a stream. */
export async function wholeSha256(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('');
}
