/** A TextMate rule. */
export interface Pattern {
  readonly name?: string;
  readonly contentName?: string;
  readonly include?: string;
  readonly match?: string;
  readonly begin?: string;
  readonly end?: string;
  readonly captures?: Captures;
  readonly beginCaptures?: Captures;
  readonly endCaptures?: Captures;
  readonly patterns?: readonly Pattern[];
}

export type Captures = Record<number, { name: string }>;

export function captures(...scopes: string[]): Captures {
  return Object.fromEntries(scopes.map((name, index) => [index + 1, { name }]));
}

export function include(name: string): Pattern {
  return { include: `#${name}` };
}

/** A character as it is, or as any of the references by which Kettle's versions have escaped it. */
export function spelled(character: string, entityName?: string): string {
  const code = character.charCodeAt(0);
  const references = [
    `#0*${code}`,
    `#x0*(?i:${code.toString(16)})`,
    ...(entityName ? [entityName] : []),
  ];
  return `(?:\\x{${code.toString(16)}}|&(?:${references.join('|')});)`;
}
