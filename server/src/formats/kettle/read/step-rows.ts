import { hopsInto } from '../../../analysis/hops';
import type { DatasetUse } from '../../../model/datasets';
import { ownerOf, type Step } from '../../../model/job';
import {
  type ColumnWrite,
  type JobRows,
  openingAt,
  type Row,
  type StepRows,
} from '../../../model/rows';
import { analyseSql } from '../../../sql/statements';
import { lazy } from '../../../text/collections';
import { leadingText, type XmlElement } from '../../../xml/element';
import {
  columnsAt,
  gap,
  placedAt,
  tableNamed,
  tablesIn,
  type UseOf,
  writesIn,
} from '../../queries';
import type { ResolvedType } from '../types';
import { merged, RowBuilder } from '../types/row-builder';
import { foldCase } from './names';
import { holders, rows, value } from './settings';

const ERROR_FIELDS = {
  nr_valuename: 'Integer',
  descriptions_valuename: 'String',
  fields_valuename: 'String',
  codes_valuename: 'String',
};

export function stepRows(
  step: Step,
  element: XmlElement,
  type: ResolvedType,
  job: JobRows,
  root: XmlElement,
): StepRows {
  const inputs = hopsInto(job.job, step)
    .filter(({ enabled }) => enabled)
    .map((hop) => ({
      hop,
      row: job.on(hop) ?? { fields: [], opening: openingAt(step, 'a hop comes from no step') },
    }));
  const infoKeys = infoStepsOf(element, type);
  const main = inputs.filter(({ hop }) => !infoKeys.includes(hop.from.key));
  const input = merged(
    step,
    main.map(({ row }) => row),
  );
  const builder = new RowBuilder(step, element, job, inputs, input);
  if (!input && hopsInto(job.job, step).some(({ enabled }) => !enabled))
    builder.open('the hop that would bring its rows is disabled');
  builder.insistsOnFields = !!type.insistsOnFields;
  if (type.rows) {
    type.rows(builder, element);
  } else {
    builder.merges = false;
    builder.reset();
    builder.open(`what ${step.type || 'its type'} does to rows is not known`);
  }
  // Such a step is a template, whose fields are injected when it runs, or else it is unfinished.
  if (!input && !builder.mayBeEmpty && builder.row.fields.length === 0)
    builder.open('it has no input and lists no fields');
  if (inputs.length === 0 && step.demands?.leastInputs) builder.open('no rows reach it');
  const output = builder.row;

  const rejected = lazy((): Row => {
    const handler = rows(root, 'step_error_handling/error').find(
      (each) => foldCase(value(each, 'source_step')) === step.key,
    );
    const errors = new RowBuilder(step, handler ?? element, job, inputs, input);
    // Spoon lists only the fields about the error, but at run time the step's own come first.
    if (!input) errors.open('it rejects rows of its own making');
    errors.addTags(ERROR_FIELDS);
    return errors.row;
  });
  const withRejected = lazy(() => merged(step, [output, rejected()]));
  return {
    input: () => input,
    output(hop) {
      if (hop?.kind === 'error') return rejected();
      // A step can name the target of its error handling as a target of its own, too.
      const isBoth = job.job.errorHandlers.some(
        ({ enabled, isSupported, source, target }) =>
          enabled && isSupported && source.target === step && hop && target.key === hop.to.key,
      );
      return (isBoth && withRejected()) || ((hop && builder.special.get(hop)) ?? output);
    },
    reads: () => builder.reads,
    writes: lazy(() => [...builder.writes, ...writtenBy(step, element, type, job)]),
    consults: () => [...builder.consults, ...consultedBy(step, element, type)],
    exposes: () => builder.exposed,
    merges: builder.merges ? main.map(({ hop }) => hop) : undefined,
    insistsOnLayout: builder.insistsOnLayout,
    hands: builder.hands,
    mayLack: builder.mayLack,
  };
}

/** An entry has no rows, but its SQL can still move columns. */
export function entryRows(
  step: Step,
  element: XmlElement,
  type: ResolvedType,
  job: JobRows,
): StepRows {
  const none: Row = { fields: [] };
  return {
    input: () => undefined,
    output: () => none,
    reads: () => [],
    writes: lazy(() => writtenBy(step, element, type, job)),
    consults: () => consultedBy(step, element, type),
  };
}

export function datasetsOf(step: Step, element: XmlElement, type: ResolvedType): DatasetUse[] {
  const tags = type.connections?.map(({ tag }) => tag) ?? CONNECTION_TAGS;
  const connection = foldCase(tags.map((tag) => value(element, tag).trim()).find(Boolean) ?? '');
  const uses =
    type.data?.(element) ?? (connection && !type.rows ? guessedUses(step, element, type) : []);
  return uses
    .filter(({ name }) => name.trim())
    .map((use) => ({
      owner: ownerOf(step),
      span: step.nameSpan,
      ...(/table|procedure|unknown/.test(use.kind) && { connection }),
      ...use,
      ...(use.definition && { definition: placedAt(step.nameSpan, use.definition) }),
    }));
}

const CONNECTION_TAGS = ['connection', 'connectionWrite', 'connectionRead', 'connectionName'];

/** A step that has a connection does something with it, also where nothing declares what. */
function guessedUses(
  step: Step,
  element: XmlElement,
  { isKnown, category }: ResolvedType,
): UseOf[] {
  const holders = [element, ...element.children.filter(({ children }) => children.length > 0)];
  const find = (tag: RegExp): string =>
    holders
      .flatMap(({ children }) => children.filter(({ name }) => tag.test(name)).map(leadingText))
      .find((text) => text.trim()) ?? '';
  const uses = [
    ...tableNamed(
      find(/^(?:target_?)?table_?(?:name)?$/i),
      find(/^(?:target_?)?schema(?:_?name)?$/i).replace(/^none$/, ''),
      category === 'database-output' ? 'write' : 'use',
      { plugin: step.type },
    ),
    ...tablesIn(find(/^(?:sql|query)$/i)),
  ];
  return uses.length > 0 || isKnown
    ? uses
    : [gap(`is a plug-in (${step.type}) that has a connection`)];
}

function writtenBy(
  step: Step,
  element: XmlElement,
  type: ResolvedType,
  { outside }: JobRows,
): ColumnWrite[] {
  const queries = [
    ...statementsOf(element, type).map(analyseSql),
    { transfers: type.transfers?.(element) },
  ];
  return queries.flatMap((query) => writesIn(step, query, outside));
}

function consultedBy(
  step: Step,
  element: XmlElement,
  type: ResolvedType,
): ReturnType<typeof columnsAt> {
  return statementsOf(element, type).flatMap((sql) => columnsAt(step, analyseSql(sql).mentions));
}

export function statementsOf(element: XmlElement, { code = [] }: ResolvedType): string[] {
  return code
    .filter(({ language, when }) => language === 'sql' && (when?.(element) ?? true))
    .map(({ tag }) => value(element, tag));
}

/** Their rows are looked up in, and are no part of the step's own. */
function infoStepsOf(element: XmlElement, { steps }: ResolvedType): string[] {
  return (steps?.(element) ?? []).flatMap(({ each, tag, hopKind, when }) =>
    holders(element, each)
      .filter(
        (row) =>
          (typeof hopKind === 'function' ? hopKind(row) : hopKind) === 'lookup' &&
          (when?.(row) ?? true),
      )
      .map((row) => foldCase(value(row, tag))),
  );
}
