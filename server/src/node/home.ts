import { homedir } from 'node:os';

/** Only a Unix shell replaces "~", and not after `--to=`. */
export function withHomeFolder(path: string): string {
  return path.replace(/^~(?=$|[/\\])/, () => homedir());
}
