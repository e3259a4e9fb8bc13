import type { Part, Setting } from '../../model/content';
import { perObject } from '../../text/collections';
import { fingerprintOf } from './settings';

export interface Likeness {
  /** From 0 to 1: how much of the two parts' text they have in common. */
  readonly share: number;
  /** The length of what they have in common. Switches and short words count for little. */
  readonly length: number;
}

export function likenessOf(first: Part, second: Part): Likeness {
  const [own, other] = [wordsOf(first), wordsOf(second)];
  let length = 0;
  for (const [word, weight] of own.weights) if (other.weights.has(word)) length += weight;
  const total = own.total + other.total;
  const isSame = total === 0 || fingerprintOf(first.body) === fingerprintOf(second.body);
  return { share: isSame ? 1 : (2 * length) / total, length };
}

export function isInPlace({ position }: Part, { position: other }: Part): boolean {
  return !!position && position.x === other?.x && position.y === other.y;
}

/** Equal for parts that hold the same words, whatever they are called. */
export function vocabularyOf(part: Part): string {
  return [...wordsOf(part).weights.keys()].sort().join('\n');
}

const wordsOf = perObject((part: Part) => {
  const weights = new Map<string, number>();
  const collect = ({ name, value, children, secrecy }: Setting): void => {
    // Talend repeats a part's name in its settings.
    const isName = part.subject !== 'note' && (value === part.name || value === `${part.name}?`);
    if (!isName && value && secrecy !== 'reencrypted')
      for (const word of value.split(/[\s,]+/))
        weights.set(`${name} ${word}`, /^(?:true|false|none)$/i.test(word) ? 1 : word.length);
    children.forEach(collect);
  };
  part.body.children.forEach(collect);
  return { weights, total: [...weights.values()].reduce((sum, weight) => sum + weight, 0) };
});
