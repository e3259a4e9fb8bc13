// Plans to put a variable in the place of each stored password.
import { escapeKey, escapeValue } from 'properties-file/escape';
import type { StoredPassword } from '../../model/job';
import { isSecretName } from '../../secrets/names';
import { cached } from '../../text/collections';
import { applyEdits } from '../../text/span';
import { asVariable } from '../../text/variables';
import { type JobDocument, viewsOf } from '../../workspace/files/document';

export class Extraction {
  /** By the stored value. */
  private readonly variables: Map<string, string>;
  private readonly taken: Set<string>;
  private readonly added: string[] = [];

  /** `known` is what the file of values has already. `used` are the names that the project has for other things. */
  constructor(known: Readonly<Record<string, string>>, used: Iterable<string>) {
    this.variables = new Map(
      Object.entries(known)
        .filter(([name]) => isSecretName(name))
        .map(([name, value]) => [value, name]),
    );
    this.taken = new Set([...Object.keys(known), ...used]);
  }

  /** The new lines for kettle.properties, which Java reads as Latin-1. */
  get lines(): readonly string[] {
    return this.added;
  }

  from(document: JobDocument): {
    text: string;
    found: { password: StoredPassword; variable?: string }[];
  } {
    const found = viewsOf(document).flatMap(({ job }) =>
      (job?.passwords ?? []).map((password) => {
        const moving = password.asVariable?.();
        const variable =
          moving &&
          cached(this.variables, moving.stored, () => this.add(moving.name, moving.stored));
        const edits =
          job && moving && variable
            ? job.editor.write([{ span: moving.span, text: asVariable(variable) }])
            : [];
        return { password, variable, edits };
      }),
    );
    return {
      text: applyEdits(
        document.text,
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
