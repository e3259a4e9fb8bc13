// Puts the known values of variables into a path.
import { basename, dirname } from 'node:path';
import type { Summary } from '../../../model/summary';
import { applyEdits } from '../../../text/span';
import { asVariable } from '../../../text/variables';
import type { Surroundings } from '../../format';
import { OWN_FOLDER } from '../read/names';
import { expandedIn } from '../read/variables';

/** Stands before a real folder, which tells it from a path that the author wrote. */
export const ON_DISK = '\u0001';
/** Stands for a part that cannot be known. */
export const UNKNOWN = '\0';

const MAX_RESULTS = 50;
const MAX_LENGTH = 2000;
const MAX_LOOKUPS = 500;

export interface Expansion {
  readonly texts: readonly string[];
  readonly usesVariables: boolean;
  /** Whether a run can give a text that is not in the list. */
  readonly isOpen: boolean;
  readonly isGuess: boolean;
  /** The variables that were put in. */
  readonly variables: ReadonlySet<string>;
}

export function expand(template: string, caller: Summary, project: Surroundings): Expansion {
  let [isOpen, isGuess, lookups] = [false, false, 0];
  const variables = new Set<string>();

  const textsOf = (text: string, job: Summary, trail: readonly string[]): string[] => {
    let [results, copiedUpTo] = [[''], 0];
    for (const { name, span } of expandedIn(text)) {
      const before = text.slice(copiedUpTo, span.start);
      const values = valuesOf(name, job, trail);
      const combined = results.flatMap((start) => values.map((value) => start + before + value));
      results = [...new Set(combined)]
        .filter(({ length }) => length < MAX_LENGTH)
        .slice(0, MAX_RESULTS);
      isOpen ||= results.length === MAX_RESULTS || results.length === 0;
      copiedUpTo = span.end;
    }
    return results.map((start) => start + text.slice(copiedUpTo));
  };

  const valuesOf = (name: string, job: Summary, trail: readonly string[]): string[] => {
    // A properties file is no place of its own: its values are expanded in the job that reads them.
    const reader = job.isJob ? job : caller;
    const kind = /^Internal\.(Job|Transformation)\./.exec(name)?.[1]?.toLowerCase() ?? reader.kind;
    if (OWN_FOLDER.test(asVariable(name))) {
      // In a transformation, Internal.Job.* is about whichever job calls it.
      isOpen ||= kind !== reader.kind;
      return [ON_DISK + dirname(reader.path)];
    }
    if (
      kind === reader.kind &&
      /^Internal\.(?:Job|Transformation)\.(?:Filename\.)?Name$/.test(name)
    )
      return [name.includes('Filename') ? basename(reader.path) : reader.name];

    variables.add(name);
    const step = `${reader.id}\0${name}`;
    if (trail.includes(step)) return [];
    const values = ++lookups > MAX_LOOKUPS ? undefined : project.valuesOf(reader, name);
    const texts =
      values?.known.flatMap(({ text, holder }) => textsOf(text, holder, [...trail, step])) ?? [];
    isGuess ||= !!values?.isGuess;
    isOpen ||= !values || values.isOpen || texts.length === 0;
    return texts.length > 0 ? texts : [UNKNOWN];
  };

  const texts = textsOf(template, caller, []).map((text) => text.replaceAll('\\', '/'));
  return { texts, usesVariables: variables.size > 0, isOpen, isGuess, variables };
}

/** A variable with several values or none stays as it is. So does a secret, as the name is shown. */
export function expandName(name: string, job: Summary, project: Surroundings): string {
  const edits = expandedIn(name).flatMap(({ name: variable, span }) => {
    const { texts, isOpen, usesVariables, variables } = expand(asVariable(variable), job, project);
    const [text = UNKNOWN, second] = texts;
    const isKnown =
      !text.includes(UNKNOWN) &&
      second === undefined &&
      !(isOpen && usesVariables) &&
      ![...variables].some((each) => project.isSecret(each));
    return {
      span,
      text: isKnown ? text.replaceAll(ON_DISK, '') : asVariable(variable),
    };
  });
  return applyEdits(name, edits);
}
