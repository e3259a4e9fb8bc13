import { createHash } from 'node:crypto';

/** Stands for a text where the text itself must not show. */
export function digestOf(text: string | Uint8Array): string {
  return createHash('sha1').update(text).digest('hex').slice(0, 16);
}
