// Renames a field, and lets a step pass one on.
import { fieldAt, keepsName, namesakesOf, rowsInto } from '../../../analysis/lineage';
import { isList, type SettingValue } from '../../../model/editor';
import type { Hop, Step } from '../../../model/job';
import type { Field, JobRows } from '../../../model/rows';
import { isScriptIdentifier } from '../../../scripts/identifiers';
import { readScript } from '../../../scripts/javascript';
import { aliasEdit } from '../../../sql/alias';
import { uniqueBy } from '../../../text/collections';
import { Refusal } from '../../../text/refusal';
import { type Span, type TextEdit, touches } from '../../../text/span';
import { quoted } from '../../../text/wording';
import { removeElement } from '../../../xml/edits';
import { decodedText, writeValues } from '../../../xml/values';
import { codeElementsOf } from '../read/code';
import { foldCase } from '../read/names';
import { rows as rowsAt, value } from '../read/settings';
import type { KettleSetting } from '../types/settings';
import { entriesOf, typesOf } from './entries';
import type { KettleFile } from './file';
import { changeRows, writeSetting } from './setting';

export function renameField(
  file: KettleFile,
  rows: JobRows,
  step: Step,
  name: string,
  newName: string,
): TextEdit[] {
  const field = fieldAt(step, name, rows);
  const family = namesakesOf(field, rows);
  const edits = [
    ...[...family]
      .filter((each) => !keepsName(each))
      .flatMap((each) => renameAtOrigin(file, each, newName)),
    ...rows.job.steps.flatMap((each) => renameUses(file, each, rows, family, newName)),
  ];
  return uniqueBy(edits, ({ span }) => span.start);
}

function renameAtOrigin(
  file: KettleFile,
  { step, name, span, change }: Field,
  newName: string,
): TextEdit[] {
  const read = file.steps.all.find((each) => each.step === step);
  const refuse = (reason: string): never => {
    throw new Refusal(
      `${quoted(name)} cannot be renamed where it is made, because ${reason}. Rename it in a Select values step.`,
    );
  };
  if (!read || step.category === 'call') return refuse('another transformation gives it its name');
  if (change === 'assumed') return refuse(`the fields of ${quoted(step.name)} are not known`);
  const query =
    step.category === 'database-input' &&
    codeElementsOf(read).find(({ tag }) => tag.language === 'sql');
  if (query) {
    const { text, sourceSpan } = decodedText(query.element);
    const edit = aliasEdit(text, name, newName);
    return writeValues(file.root, [{ ...edit, span: sourceSpan(edit.span) }]);
  }
  const row = span && groupsIn(file, step).find((cells) => cells.some((cell) => holds(cell, span)));
  const own = row?.find((cell) => span && holds(cell, span));
  // The first of a script's two names is its variable, and a lookup's is its column.
  const naming =
    row?.findLast(
      ({ type, address }) => type.kind === 'new-field' && address.at(-1) === 'rename',
    ) ?? own;
  if (
    !naming ||
    (naming.type.kind !== 'new-field' && naming.type.label) ||
    foldCase(own?.stored ?? '') !== foldCase(name)
  )
    return refuse(`${quoted(step.name)} has no setting for its name`);
  const isTwin = ({ type, address, stored }: SettingValue): boolean =>
    !!(type as KettleSetting).isShared &&
    address.at(-1) === naming.address.at(-1) &&
    foldCase(stored) === foldCase(name);
  return [naming, ...groupsIn(file, step).flat().filter(isTwin)].flatMap(({ address }) =>
    writeSetting(file.root, read.element, address, newName),
  );
}

function renameUses(
  file: KettleFile,
  step: Step,
  rows: JobRows,
  family: ReadonlySet<Field>,
  newName: string,
): TextEdit[] {
  const reads = rows.of(step).reads();
  const own = reads.filter(({ field }) => field && family.has(field));
  const [{ name: old }] = [...family] as [Field];
  if (
    own.length === 0 &&
    !rowsInto(step, rows).some(({ fields }) => fields.some((field) => family.has(field)))
  )
    return [];
  const code = codeElementsOf(file.read(step)).filter(({ tag }) => tag.language !== 'sql');
  const inCode = code.flatMap(({ element, tag }): Span[] => {
    const found = own.filter(({ span }) => touches(element, span.start)).map(({ span }) => span);
    if (found.length === 0) return [];
    const { text, sourceSpan } = decodedText(element);
    const refuse = (reason: string): never => {
      throw new Refusal(`The code of ${quoted(step.name)} uses ${quoted(old)}, and ${reason}.`);
    };
    const isQuoted = found.every(
      ({ start }) =>
        /(?:["';[])$/.test(element.source.slice(start - 1, start)) && tag.language !== 'javascript',
    );
    if (!isQuoted && !isScriptIdentifier(newName))
      refuse(`${quoted(newName)} cannot be a variable there`);
    if (tag.language !== 'javascript') return found;
    // A database may give any name in one case, and a script tells cases apart.
    const isRecased = (fold: (text: string) => string): boolean =>
      fold(old) === old && fold(newName) !== newName;
    if (
      [...family].some((field) => field.step.category === 'database-input') &&
      (isRecased((each) => each.toUpperCase()) || isRecased((each) => each.toLowerCase()))
    )
      refuse('the database may change the case of its name. Write the new name in the same case');
    const names =
      readScript(text).names?.all ?? refuse('it cannot be read well enough to find every use');
    if (names.some(({ name }) => name === newName))
      refuse(`has a variable ${quoted(newName)} already`);
    return names.filter(({ name }) => name === old).map((span) => sourceSpan(span));
  });
  const elsewhere = own
    .map(({ span }) => span)
    .filter(({ start }) => !code.some(({ element }) => touches(element, start)));
  const isOld = ({ stored }: SettingValue): boolean => foldCase(stored) === foldCase(old);
  const isRead = (cell: SettingValue): boolean => reads.some(({ span }) => holds(cell, span));
  // A setting that is switched off, and a "new" name that only repeats the old one.
  const idle = groupsIn(file, step).flatMap((cells) => {
    const isUse = cells.some((cell) => elsewhere.some((span) => holds(cell, span)));
    return cells.filter(
      (cell) =>
        isOld(cell) &&
        !isRead(cell) &&
        ((cell.type.kind === 'field' && cells.length === 1) ||
          (cell.type.kind === 'new-field' &&
            isUse &&
            /^(?:re)?name$/.test(String(cell.address.at(-1))))),
    );
  });
  return [
    ...writeValues(
      file.root,
      [...inCode, ...elsewhere].map((span) => ({ span, text: newName })),
    ),
    ...idle.flatMap(({ address }) =>
      writeSetting(file.root, file.read(step).element, address, newName),
    ),
  ];
}

/** Each row of a list, and each other setting by itself. */
function groupsIn(file: KettleFile, step: Step): (readonly SettingValue[])[] {
  const read = file.read(step);
  return entriesOf(read.element, typesOf(read)).flatMap((entry) =>
    isList(entry) ? entry.rows : [[entry]],
  );
}

function holds(cell: SettingValue, { start }: Span): boolean {
  return !!cell.span && cell.span.start <= start && start < cell.span.end;
}

export function passField(file: KettleFile, step: Step, name: string, hop: Hop): TextEdit[] {
  const read = file.read(step);
  const { element, type } = read;
  const isIt = (row: typeof element): boolean => foldCase(value(row, 'name')) === foldCase(name);
  const removals = rowsAt(element, 'fields/remove').filter(isIt);
  if (removals.length > 0) return removals.map(removeElement);
  const list = type.passesListed;
  if (!list || (step.category === 'lookup') !== (hop.kind === 'lookup'))
    throw new Refusal(
      `${quoted(step.name)} (${step.typeName}) drops ${quoted(name)}, and cannot pass it on without changing what it does.`,
    );
  return changeRows(file.root, element, typesOf(read), list, { values: { name } });
}
