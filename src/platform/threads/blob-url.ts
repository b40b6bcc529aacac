/** With any other type, the browser would change the file's extension to match. */
export const blobUrl = (bytes: BlobPart): string =>
  URL.createObjectURL(new Blob([bytes], { type: 'application/octet-stream' }));
