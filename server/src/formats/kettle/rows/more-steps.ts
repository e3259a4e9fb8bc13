// Less common steps.
import type { XmlElement } from '../../../xml/element';
import type { Catalogue } from '../catalogue/step-type';
import { isOn, rows, value } from '../settings';
import { merged, type RowBuilder } from './builder';
import { adding, F, listedOrAll, literal, PASSES, reading } from './common';
import { inPlace } from './computing';
import { addFixed, MORE_SOURCES, readIf } from './more-sources';

/** At run time the step passes on the row that it is handed, whatever its list says. */
function handed(row: RowBuilder, by: string): void {
  row.reset();
  row.addAll(F);
  row.open(`it takes whatever fields ${by} hands it`);
}

function checksumType(step: XmlElement): string {
  if (/^(?:CRC|ADLER)32$/.test(value(step, 'checksumtype'))) return 'Integer';
  return /^binary$/i.test(value(step, 'resultType')) ? 'Binary' : 'String';
}

function randomType(kind: string): string {
  if (/^random number$/i.test(kind)) return 'Number';
  if (/^random integer$/i.test(kind)) return 'Integer';
  return /^random (?:string|uuid|mac)/i.test(kind) ? 'String' : '';
}

function xmlJoin(row: RowBuilder, step: XmlElement): void {
  const [target, source] = [row.from('targetXMLstep'), row.from('sourceXMLstep')];
  const from = [
    ...(target ? row.read(row.at('targetXMLfield'), { in: target }) : []),
    ...(source ? row.read(row.at('sourceXMLfield'), { in: source }) : []),
  ];
  if (source && isOn(step, 'complexJoin')) row.read(row.at('joinCompareField'), { in: source });
  // At run time only the target's fields go on.
  row.reset();
  row.join(target);
  row.add(row.at('valueXMLField'), 'String', { from, expression: 'joined XML' });
}

function measureType(algorithm: string): string {
  if (/^(?:jaro|pair)/i.test(algorithm)) return 'Number';
  return /^$|levenshtein$/i.test(algorithm) ? 'Integer' : 'String';
}

function fuzzyMatch(row: RowBuilder, step: XmlElement): void {
  const [lookup, algorithm] = [row.from('from'), value(step, 'algorithm')];
  const match = lookup ? row.read(row.at('lookupfield'), { in: lookup }) : [];
  const from = [...row.read(row.at('mainstreamfield')), ...match];
  const takesClosest = isOn(step, 'closervalue');
  row.merges = false;
  row.add(row.at('outputmatchfield'), 'String', { from: match, expression: 'matched' });
  if (takesClosest)
    row.add(row.at('outputvaluefield'), measureType(algorithm), { from, expression: algorithm });
  // "doublemataphone" is Kettle's own spelling.
  if (!takesClosest && !/m[ae]taphone|soundex/i.test(algorithm)) return;
  for (const each of rows(step, 'lookup/value')) {
    const [name, rename] = [row.at('name', each), row.at('rename', each)];
    const found = lookup ? row.read(name, { in: lookup }) : [];
    row.add(rename.text ? rename : name, found[0]?.type ?? '', {
      from: found,
      expression: 'looked up',
    });
  }
}

function univariateStats(row: RowBuilder, step: XmlElement): void {
  const { row: input } = row;
  row.reset();
  for (const each of rows(step, 'univariate_stats')) {
    const name = row.at('source_field_name', each);
    const from = row.read(name, { in: input });
    const measures = ['N', 'mean', 'stdDev', 'min', 'max', 'median'].filter((tag) =>
      isOn(each, tag, true),
    );
    const percent = Number((parseFloat(value(each, 'percentile')) * 100).toFixed(2));
    if (percent >= 0) measures.push(`${percent}th percentile`);
    for (const measure of measures)
      row.add(`${name.text}(${measure})`, 'Number', { from, expression: measure });
    if (percent % 1 > 0) row.open('the name of a percentile depends on the locale');
  }
}

export const MORE_STEPS: Catalogue = {
  ...MORE_SOURCES,
  Delay: PASSES,
  DetectEmptyStream: PASSES,
  ReservoirSampling: PASSES,
  UniqueRowsByHashSet: reading(),
  DetectLastRow: adding({ resultfieldname: 'Boolean' }),
  SampleRows: adding({ linenumfield: 'Integer' }),
  NumberRange: adding({ outputField: 'String' }, 'inputField'),
  NullIf: inPlace((each) => `null if ${literal(value(each, 'value'))}`),
  Injector: {
    rows(row) {
      if (!row.input) handed(row, 'a program');
    },
  },
  RecordsFromStream: { rows: (row) => handed(row, 'the streaming step') },
  XMLJoin: { rows: xmlJoin },
  FuzzyMatch: { rows: fuzzyMatch },
  UnivariateStats: { rows: univariateStats },
  AddXML: {
    rows(row) {
      row.add(row.at('valueName'), 'String', { from: row.readAll(F), expression: 'as XML' });
    },
  },
  CheckSum: {
    rows(row, step) {
      row.add(row.at('resultfieldName'), checksumType(step), {
        from: listedOrAll(row, step),
        expression: value(step, 'checksumtype'),
      });
    },
  },
  CloneRow: {
    rows(row, step) {
      readIf(row, isOn(step, 'nrcloneinfield'), 'nrclonefield');
      if (isOn(step, 'addcloneflag')) row.add(row.at('cloneflagfield'), 'Boolean');
      if (isOn(step, 'addclonenum')) row.add(row.at('clonenumfield'), 'Integer');
    },
  },
  RandomValue: {
    rows(row, step) {
      for (const each of rows(step, F)) {
        const expression = value(each, 'type');
        row.add(row.at('name', each), randomType(expression), { expression });
      }
    },
  },
  PrioritizeStreams: {
    rows(row, step) {
      const ordered = rows(step, 'steps/step').flatMap((each) => row.from('name', each) ?? []);
      row.reset(merged(row.step, ordered) ?? row.row);
    },
  },
  Flattener: {
    rows(row, step) {
      const from = row.read(row.at('field_name'));
      row.drop(from);
      for (const each of rows(step, F))
        row.add(row.at('name', each), from[0]?.type ?? '', { from });
    },
  },
  StepMetastructure: {
    rows(row, step) {
      row.reset();
      addFixed(row, [
        ['Position', 'Integer'],
        ['Fieldname Comments Type', 'String'],
        ['Length Precision', 'Integer'],
        ['Origin', 'String'],
      ]);
      if (isOn(step, 'outputRowcount')) row.add(row.at('rowcountField'), 'Integer');
      row.open('the names of its fields depend on the language that Kettle runs in');
    },
  },
  XSDValidator: {
    rows(row, step) {
      const from = [
        ...row.read(row.at('xmlstream')),
        ...readIf(row, value(step, 'xsdsource') === 'fieldname', 'xsddefinedfield'),
      ];
      const type = isOn(step, 'outputstringfield') ? 'String' : 'Boolean';
      row.add(row.at('resultfieldname'), type, { from });
      if (isOn(step, 'addvalidationmsg')) row.add(row.at('validationmsgfield'), 'String', { from });
    },
  },
  XSLT: {
    rows(row, step) {
      const from = [
        ...row.read(row.at('fieldname')),
        ...readIf(row, isOn(step, 'xslfilefielduse'), 'xslfilefield'),
        ...row.readAll('parameters/parameter', 'field'),
      ];
      row.add(row.at('resultfieldname'), 'String', { from, expression: 'XSLT' });
    },
  },
};
