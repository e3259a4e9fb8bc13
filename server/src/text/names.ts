import { Refusal } from './refusal';

export function refuseUnlessOneLine(name: string): void {
  if (!name.trim() || /[\r\n]/.test(name))
    throw new Refusal('A name must be one line, and not blank.');
}
