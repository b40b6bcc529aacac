export const withSlashes = (path: string): string => path.replaceAll('\\', '/');

/** What follows a path's last slash, and all up to and with it. */
export const nameOfPath = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
export const folderOfPath = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

export const inPlace = (folder: string, path: string): string => (folder ? `${folder}/${path}` : path);
