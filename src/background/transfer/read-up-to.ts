export type Reader = ReadableStreamDefaultReader<Uint8Array<ArrayBuffer>>;

/** The first `limit` bytes of a body, or as many as came before it ended or broke. */
export async function readUpTo(reader: Reader, limit: number): Promise<Uint8Array> {
  const chunks = [];
  for (let size = 0; size < limit;) {
    const chunk = (await reader.read().catch(() => undefined))?.value;
    if (!chunk) break;
    chunks.push(chunk);
    size += chunk.length;
  }
  return new Uint8Array(await new Blob(chunks).slice(0, limit).arrayBuffer());
}
