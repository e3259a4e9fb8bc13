// Makes a form from the declared settings.
import { hopsInto, hopsOutOf } from '../../analysis/hops';
import { ancestorsOf, keepsName, rowsInto } from '../../analysis/lineage';
import { isList, type SettingList, type SettingValue } from '../../model/editor';
import type { Hop, Job, Step } from '../../model/job';
import { HOP_ROLES } from '../../model/operations';
import type { Field, JobRows } from '../../model/rows';
import {
  initialOf,
  isPlain,
  meaningOf,
  type SettingType,
  valueInWords,
} from '../../model/settings';
import type { Cell, Control, Form, FormList, FormValue, Option } from '../../protocol/form';
import type { Finding } from '../../rules/rule';
import { isMasked, MASK } from '../../secrets/values';
import { verbatim } from '../../secrets/verbatim';
import { perObject, uniqueBy } from '../../text/collections';
import type { Span } from '../../text/span';
import { capitalized } from '../../text/wording';
import type { JobDocument } from '../../workspace/files/document';
import { summaryOf } from '../../workspace/index/summary';
import type { Project } from '../../workspace/queries/project';
import { rowsOf } from '../../workspace/queries/rows';
import { redactorOf } from '../../workspace/queries/secrets';
import { sharedFilesOf } from '../../workspace/queries/sharing';
import { findItem, problemsIn } from '../graph/graph';
import { type CodeBlock, codeBlocksOf } from '../refactor/embedded-code';
import { offeredRows, rowNamedBy } from './get-fields';
import { valueShower } from './shown-values';

const MAX_ROWS = 500;
/** So many of a type's first settings, and of a list's first columns, are always in sight. */
const USUAL = { settings: 6, columns: 3 };

const ROLE_NAMES: Readonly<Record<string, string>> = {
  main: 'rows',
  true: 'when true',
  false: 'when false',
  error: 'error rows',
  success: 'on success',
  failure: 'on failure',
};

export function formOf(
  document: JobDocument,
  id: string | undefined,
  findings: readonly Finding[],
  project: Project,
): Form | undefined {
  const rows = document.xml.problem ? undefined : rowsOf(document, project);
  const item = rows && id !== undefined ? findItem(rows.job, id) : undefined;
  if (!rows || (id !== undefined && !item)) return undefined;
  if (item && !('symbol' in item))
    return { items: hopItems(rows.job, item), inputs: [], carriable: [], outputs: [] };
  const { job } = rows;
  return {
    items: new FormMaker(document, rows, item, findings, project).items(),
    inputs: optionsOf(item ? rowsInto(item, rows).flatMap(({ fields }) => fields) : []),
    carriable: item && job.editor.passField ? carriableTo(item, rows) : [],
    outputs: item && job.editor.addColumn ? outputsOf(item, job) : [],
  };
}

class FormMaker {
  private readonly show: (entry: SettingValue) => string;
  private readonly blocks: CodeBlock[];

  constructor(
    private readonly document: JobDocument,
    private readonly rows: JobRows,
    private readonly step: Step | undefined,
    private readonly findings: readonly Finding[],
    private readonly project: Project,
  ) {
    this.show = valueShower(document, step, project);
    this.blocks = codeBlocksOf(document).filter(({ code }) => code.step === step);
  }

  items(): Form['items'] {
    const { step, rows } = this;
    let count = 0;
    const entries = rows.job.editor
      .settingsOf(step)
      .filter((entry) => isList(entry) || !entry.isPremature);
    const items = entries.map((entry) => {
      if (isList(entry)) return verbatim(this.list(entry), 'key');
      const cell = this.cell(entry);
      const isUsual =
        !!entry.type.label &&
        !entry.isIdle &&
        ((!entry.type.isCommon && count++ < USUAL.settings) ||
          !!(entry.type.isMain ?? entry.type.isRequired) ||
          !isPlain(entry.stored, entry.type));
      // An old form of the code has no place in a newer file.
      const isObsolete = entry.type.kind === 'code' && !entry.span && this.blocks.length > 0;
      const isRare = (!isUsual || isObsolete) && !cell.problems && step?.category !== 'unknown';
      return { key: String(entry.address), ...this.control(entry, [entry]), ...cell, isRare };
    });
    const name: FormValue[] = step
      ? [
          {
            key: 'name',
            label: 'Name',
            kind: 'text',
            text: step.label ?? step.name,
            edit: verbatim({ operation: { op: 'renameStep', step: step.id }, into: 'name' }),
          },
        ]
      : [];
    return [...name, ...items];
  }

  private list(list: SettingList): FormList {
    const columns = list.columns.map(([key, type], index): Control => {
      const cells = list.rows.flatMap((row) => row[index] ?? []);
      return {
        ...this.control({ address: [key], type }, cells),
        neededAs: type.isNeeded && !initialOf(type) ? key : undefined,
        isRare:
          index >= USUAL.columns &&
          type.kind !== 'code' &&
          cells.every((cell) => isPlain(cell.stored, cell.type)),
      };
    });
    const { document, rows, step, project } = this;
    return {
      key: list.path,
      label: list.isFixed ? list.label || list.path : headingOf(list),
      isRare: !list.label && step?.category !== 'unknown',
      isFixed: list.isFixed || !!list.lock,
      columns,
      rows: list.rows
        .slice(0, MAX_ROWS)
        .map((row) => row.map((entry) => ({ ...this.cell(entry), ...this.renaming(entry, row) }))),
      rowCount: list.rows.length,
      offered: step && !list.isFixed ? offeredRows(list, step, rows, document, project) : undefined,
    };
  }

  private control(
    { address, type }: Pick<SettingValue, 'address' | 'type'>,
    entries: readonly SettingValue[],
  ): Control {
    const { kind, label, choices } = type;
    const options = choices
      ? Object.entries(choices).map(([text, words]) =>
          kind === 'text' ? { text: words } : { text, label: words },
        )
      : this.namesFor(type, entries);
    return { label: label || String(address.at(-1)), kind, options };
  }

  private namesFor(
    { kind, source }: SettingType,
    entries: readonly SettingValue[],
  ): Option[] | undefined {
    const { step, rows, document, project } = this;
    const { job } = rows;
    if (!step) return undefined;
    if (kind === 'field') {
      // A key of a join or a lookup is looked for in one of the inputs only.
      const row =
        rowNamedBy(source, step, rows) ??
        rows
          .of(step)
          .reads()
          .find(({ span }) => entries.some((entry) => holds(entry.span, span)))?.row;
      const all = row
        ? [row]
        : [...rowsInto(step, rows), ...(job.editor.addColumn ? [rows.of(step).output()] : [])];
      return optionsOf(all.flatMap(({ fields }) => fields));
    }
    const summary = summaryOf(document);
    const shared = kind === 'connection' && summary ? sharedFilesOf(summary, project).all : [];
    const neighbours = [
      ...hopsInto(job, step).map(({ from }) => from),
      ...hopsOutOf(job, step).map(({ to }) => to),
    ];
    const named =
      kind === 'step'
        ? job.editor.builder
          ? neighbours
          : job.steps
        : kind === 'connection'
          ? [
              ...job.connections,
              ...shared.flatMap(({ file, isPrivate }) => (isPrivate ? [] : file.connections)),
              ...job.steps.filter(({ category }) => category === 'connection'),
            ]
          : undefined;
    return named && [...new Set(named.map(({ name }) => name))].map((text) => ({ text }));
  }

  /** A new name for a field that later steps use goes to those too. */
  private renaming(
    { type, stored, span }: SettingValue,
    row: readonly SettingValue[],
  ): Partial<Cell> {
    const { step, rows } = this;
    if (
      !step ||
      type.kind !== 'new-field' ||
      row.some(({ address }) => address.at(-1) === 'rename')
    )
      return {};
    const field = rows
      .of(step)
      .output()
      .fields.find((each) => each.name === stored && each.span && holds(span, each.span));
    const operation = { op: 'renameField', step: step.id, field: stored } as const;
    return field &&
      !isMasked(redactorOf(this.project).text(stored)) &&
      readFieldsOf(rows).has(field)
      ? { edit: verbatim({ operation, into: 'name' }) }
      : {};
  }

  private cell(entry: SettingValue): Cell {
    const { address: setting, type, stored, span } = entry;
    const meaning = meaningOf(stored, type);
    const text = type.spelling
      ? valueInWords(meaning || type.spelling[1], type)
      : type.kind === 'choice'
        ? meaning
        : this.show(entry);
    const block = this.blocks.find((each) => holds(span, each.span));
    const problems = problemsIn(this.findings.filter((finding) => holds(span, finding.span)));
    return {
      edit: verbatim({ operation: { op: 'set', step: this.step?.id, setting }, into: 'value' }),
      // A query in Java reads better without its quotes.
      text:
        block && !isMasked(text)
          ? block.code.read()
          : type.kind === 'text'
            ? valueInWords(text, type)
            : text,
      isHidden: text === MASK || undefined,
      isReadOnly: type.isReadOnly || !!entry.lock || undefined,
      lock: entry.lock,
      opens:
        block && verbatim({ key: block.key, title: block.title, language: block.language }, 'key'),
      problems: problems.length > 0 ? problems : undefined,
    };
  }
}

const readFieldsOf = perObject((rows: JobRows) =>
  ancestorsOf(
    rows.job.steps.flatMap((step) =>
      rows
        .of(step)
        .reads()
        .flatMap(({ field }) => field ?? []),
    ),
    keepsName,
  ),
);

/** The label names one row, as in "Field to remove". */
function headingOf({ label, path }: SettingList): string {
  return label
    ? label.replace(/(?<=[^s])(?= (?:to|of|from|for|in) |$)/, 's').replace(/rys\b/, 'ries')
    : path;
}

function holds(outer: Span | undefined, { start }: Span): boolean {
  return !!outer && outer.start <= start && start < outer.end;
}

function optionsOf(fields: readonly Field[]): Option[] {
  return uniqueBy(fields, ({ name }) => name).map(({ name, type }) => ({
    text: name,
    label: type,
  }));
}

function carriableTo(step: Step, rows: JobRows): Option[] {
  const known = new Set(
    rowsInto(step, rows).flatMap(({ fields }) => fields.map(({ name }) => name)),
  );
  const earlier = new Set([step]);
  for (const each of earlier)
    for (const { from } of hopsInto(rows.job, each)) earlier.add(from.target ?? step);
  const fields = [...earlier].flatMap((each) => rowsInto(each, rows)).flatMap((row) => row.fields);
  return uniqueBy(
    fields.filter(({ name }) => !known.has(name)),
    ({ name }) => name,
  ).map((field) => ({
    text: field.name,
    label: `from ${field.step.name}`,
  }));
}

function outputsOf(step: Step, job: Job): string[] {
  const hops = new Set<unknown>(step.hasMapping ? hopsOutOf(job, step) : []);
  const names = (job.values ?? []).filter(({ owner }) => hops.has(owner)).map(({ name }) => name);
  return names.length > 0 ? names : [''];
}

function hopItems({ editor }: Job, { id, from, to, kind, enabled, label = '' }: Hop): FormValue[] {
  if (!editor.builder || !from.target || !to.target) return [];
  const ends = { from: id, to: '' };
  const roles = editor.builder
    .rolesBetween(from.target, to.target)
    .sort((a, b) => HOP_ROLES.indexOf(a) - HOP_ROLES.indexOf(b));
  const control = (
    key: string,
    own: Omit<FormValue, 'key' | 'label' | 'edit'>,
    operation: Cell['edit']['operation'],
  ): FormValue => ({
    key,
    label: capitalized(key),
    edit: verbatim({ operation: { ...operation, ...ends } as typeof operation, into: key }),
    ...own,
  });
  return [
    control(
      'kind',
      {
        kind: 'choice',
        text: kind,
        options: roles.map((text) => ({ text, label: ROLE_NAMES[text] ?? text })),
      },
      { op: 'setHopKind' },
    ),
    ...(kind === 'case'
      ? [control('value', { kind: 'text', text: label }, { op: 'setHopKind', kind })]
      : []),
    control('enabled', { kind: 'flag', text: enabled ? 'on' : 'off' }, { op: 'switchHop' }),
  ];
}
