import { safePath } from './safe';

export const defaultFolder = (host: string): string => safePath(`Mosey/${host}`);
