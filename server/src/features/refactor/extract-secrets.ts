// Plans to put a variable in the place of each stored password.
import { escapeKey, escapeValue } from 'properties-file/escape';
import {
  type ConnectionReference,
  PLAIN_VARIABLE_ADVICE,
  type Staying,
  type StoredPassword,
} from '../../model/job';
import { isSecretName } from '../../secrets/names';
import { cached } from '../../text/collections';
import { applyEdits, type TextEdit } from '../../text/span';
import { asVariable } from '../../text/variables';
import { quoted } from '../../text/wording';

/** A job, or a file that jobs share. */
export interface Holder {
  readonly passwords: readonly StoredPassword[];
  /** The steps that use its connection of this key. */
  readonly usersOf: (key: string | undefined) => readonly ConnectionReference[];
  readonly write: (edits: readonly TextEdit[]) => TextEdit[];
}

interface Found {
  readonly password: StoredPassword;
  readonly outcome: { readonly variable: string } | Staying;
}

const NOT_KETTLE: Staying = {
  reason: 'only those of Kettle can be moved',
  advice: 'Use a context variable that is loaded at run time.',
};

export class Extraction {
  /** By the stored value. */
  private readonly variables: Map<string, string>;
  private readonly taken: Set<string>;
  private readonly added: string[] = [];

  /** `known` is what the file of values has already. `used` are the names that the project has for other things, and `set` those to which it gives values of its own. */
  constructor(
    known: Readonly<Record<string, string>>,
    used: Iterable<string>,
    set: readonly string[],
  ) {
    this.variables = new Map(
      Object.entries(known)
        .filter(([name]) => isSecretName(name) && !set.includes(name))
        .map(([name, value]) => [value, name]),
    );
    this.taken = new Set([...Object.keys(known), ...used]);
  }

  /** The stored values that have a variable. */
  get values(): string[] {
    return [...this.variables.keys()];
  }

  /** The new lines for kettle.properties, which Java reads as Latin-1. */
  get lines(): readonly string[] {
    return this.added;
  }

  /** The text with variables in it, and for each password its variable or the reason why it stays. */
  from(text: string, holders: readonly Holder[]): { text: string; found: Found[] } {
    const found = holders.flatMap(({ passwords, usersOf, write }) =>
      passwords.map((password) => {
        const moving =
          obstacleAmong(usersOf(password.connection), password) ??
          password.asVariable?.() ??
          NOT_KETTLE;
        if ('reason' in moving) return { password, outcome: moving, edits: [] };
        const variable = cached(this.variables, moving.stored, () =>
          this.add(moving.name, moving.stored),
        );
        return {
          password,
          outcome: { variable },
          edits: write([{ span: moving.span, text: asVariable(variable) }]),
        };
      }),
    );
    return {
      text: applyEdits(
        text,
        found.flatMap(({ edits }) => edits),
      ),
      found,
    };
  }

  private add(wanted: string, stored: string): string {
    let name = wanted;
    for (let number = 2; this.taken.has(name); number++) name = `${wanted}_${number}`;
    this.taken.add(name);
    this.added.push(`${escapeKey(name, true)}=${escapeValue(stored, true)}`);
    return name;
  }
}

function obstacleAmong(
  users: readonly ConnectionReference[],
  { form }: StoredPassword,
): Staying | undefined {
  const userThatTakes = (way: ConnectionReference['takesPasswordAs']): string | undefined => {
    const { owner } = users.find(({ takesPasswordAs }) => takesPasswordAs === way) ?? {};
    return owner && `${quoted(owner.name)} (${owner.typeName})`;
  };
  const [literal, plain] = [userThatTakes('stored'), userThatTakes('plain variable')];
  if (literal)
    return {
      reason: `${literal} replaces no variable in it`,
      advice: 'Move the connection to a shared.xml outside the project.',
    };
  return plain && form === 'obfuscated'
    ? { reason: `${plain} does not decode the value of a variable`, advice: PLAIN_VARIABLE_ADVICE }
    : undefined;
}
