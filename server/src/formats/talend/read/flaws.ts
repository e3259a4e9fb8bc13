// Mistakes that show in the Java and the schemas of one component.
import type { Flaw } from '../../../model/behaviour';
import type { Column } from '../../../model/demands';
import type { Job, Step } from '../../../model/job';
import { plainHeadingOf } from '../../../sql/names';
import type { Decoded } from '../../../text/decoded';
import { perObject, uniqueBy } from '../../../text/collections';
import { quoted } from '../../../text/wording';
import { attribute, attributeSpan, childrenNamed } from '../../../xml/attributes';
import { decodedAttribute } from '../../../xml/values';
import { flawsInPattern, patternFlawsInCode } from '../../date-patterns';
import { sqlOf } from './datasets';
import { type Component, spanAt } from './design';
import { earlyCounts } from './early-counts';
import { tokenize } from './java';
import { entriesOf, mapOf } from './maps';
import { columnsOf, ownSchema } from './schemas';
import { javaOf } from './snippets';

export function flawsOf(component: Component, step: Step, job: Job): Flaw[] {
  const inCode = javaOf(component).flatMap(({ element, attributeName, code }) => {
    const decode = (): Decoded => decodedAttribute(element, attributeName) as Decoded;
    return [...patternFlawsInCode(code, decode), ...comparisonsIn(code, decode, job)];
  });
  return [
    ...inCode,
    ...earlyCounts(component, step, job),
    ...mapFlaws(component, job),
    ...(step.category === 'database-input' ? orderFlaws(component) : []),
    ...(/^file-/.test(step.category) && component.type !== 'tFileOutputExcel'
      ? patternFlaws(component)
      : []),
  ];
}

/** A query fills the schema by position. With other names in it, any order may be meant. */
function orderFlaws(component: Component): Flaw[] {
  const schema = ownSchema(component);
  const columns = schema ? columnsOf(schema) : [];
  const heading = columns.length > 1 ? plainHeadingOf(sqlOf(component)) : undefined;
  if (!heading || heading.hasStar) return [];
  const given = heading.names.map((name) => name.toLowerCase());
  const own = columns.map(({ name }) => name.toLowerCase());
  const index = own.findIndex((name, at) => name !== given[at]);
  const column = columns[index];
  return column && String(own.toSorted()) === String(given.toSorted())
    ? [
        {
          rule: 'schema-mismatch',
          span: column.span,
          text: `selects its columns in another order than its schema lists them, so ${quoted(column.name)} gets the values of ${quoted(heading.names[index] ?? '')}.`,
        },
      ]
    : [];
}

/** Every schema has a copy of the pattern, but only where text is read or written does it matter. */
function patternFlaws(component: Component): Flaw[] {
  const dates = childrenNamed(ownSchema(component), 'column').filter(
    (column) => attribute(column, 'type') === 'id_Date',
  );
  return uniqueBy(dates, (column) => attribute(column, 'pattern')).flatMap((column) => {
    const [pattern, span] = [
      /^"(.*)"$/.exec(attribute(column, 'pattern'))?.[1],
      attributeSpan(column, 'pattern'),
    ];
    return pattern && span
      ? flawsInPattern(
          pattern,
          (decodedAttribute(column, 'pattern') as Decoded).sourceSpan({
            start: 1,
            end: pattern.length + 1,
          }),
        )
      : [];
  });
}

const columnsByLink = perObject(
  ({ values = [] }: Job) =>
    new Map(
      values.flatMap(({ symbol, name, owner }) =>
        symbol === 'link' && !('symbol' in owner) ? [[name, owner.columns] as const] : [],
      ),
    ),
);

function columnNamed(path: string, job: Job): Column | undefined {
  const [link = '', name] = path.split('.');
  return columnsByLink(job)
    .get(link)?.()
    ?.find((column) => column.name === name);
}

function comparisonsIn(code: string, decode: () => Decoded, job: Job): Flaw[] {
  const tokens = /[=!]=/.test(code) ? tokenize(code) : [];
  const textOf = (from: number, to: number): string =>
    tokens
      .slice(Math.max(0, from), to)
      .map(({ text }) => text)
      .join('');
  const isString = (literal: number, path: number, beyond: number): boolean =>
    (tokens[literal]?.kind === 'string' &&
      tokens[literal + Math.sign(beyond - literal)]?.text !== '.') ||
    (columnNamed(textOf(path, path + 3), job)?.type === 'String' && tokens[beyond]?.text !== '.');
  const found = tokens.find((token, index) => {
    if (!/^[=!]=$/.test(textOf(index, index + 2)) || token.end !== tokens[index + 1]?.start)
      return false;
    const sides = [
      isString(index - 1, index - 3, index - 4),
      isString(index + 2, index + 2, index + 5),
    ];
    return [index - 1, index + 2].every((at) => tokens[at]?.text !== 'null') && sides.some(Boolean);
  });
  return found
    ? [
        {
          rule: 'string-identity',
          span: decode().sourceSpan({ start: found.start, end: found.end + 1 }),
          text: `compares strings with ${found.text}=, which asks whether they are one object and not whether their text is the same. Use equals().`,
        },
      ]
    : [];
}

/** Java converts between none of these by itself. */
const FAMILIES = [
  /^String$/,
  /^Date$/,
  /^Boolean$/,
  /^BigDecimal$/,
  /^(?:Byte|Short|Integer|Long|Float|Double)$/,
];

function mapFlaws(component: Component, job: Job): Flaw[] {
  const familyOf = (type = ''): number => FAMILIES.findIndex((family) => family.test(type));
  const linked = new Set(
    component.outputs.filter(({ isActive }) => isActive).map(({ label }) => label),
  );
  return (component.type === 'tMap' ? (mapOf(component)?.outputs ?? []) : []).flatMap((table) => {
    const link = attribute(table, 'name');
    const columns = linked.has(link) ? columnsByLink(job).get(link)?.() : undefined;
    return (columns?.length ? entriesOf(table) : []).flatMap((entry): Flaw[] => {
      const [name, expression] = [attribute(entry, 'name'), attribute(entry, 'expression').trim()];
      if (!expression) return [];
      const target = columns?.find((column) => column.name === name);
      if (!target)
        return [
          {
            rule: 'schema-mismatch',
            span: spanAt(entry, 'name'),
            text: `maps the column ${quoted(name)}, which the schema of ${quoted(link)} does not have.`,
          },
        ];
      const type = /^"[^"]*"$/.test(expression)
        ? 'String'
        : /^\d+$/.test(expression)
          ? 'Integer'
          : /^\w+\.\w+$/.test(expression)
            ? columnNamed(expression, job)?.type
            : undefined;
      const [from, to] = [familyOf(type), familyOf(target.type)];
      return from >= 0 && to >= 0 && from !== to
        ? [
            {
              rule: 'type-mismatch',
              span: spanAt(entry, 'expression'),
              text: `puts a value of type ${type} into the ${target.type} column ${quoted(name)}, so the job does not compile.`,
              isFatal: true,
            },
          ]
        : [];
    });
  });
}
