// Steps that add, change, rename or drop fields within each row.
import type { Field } from '../../../model/rows';
import { leadingText, type XmlElement } from '../../../xml/element';
import { decodedText } from '../../../xml/values';
import type { Catalogue, StepType } from '../catalogue/step-type';
import { isOn, rows, setting, value } from '../settings';
import { fieldIn, type RowBuilder, valueType } from './builder';
import { adding, F, listedOrAll, literal, unspecified } from './common';

function selectValues(row: RowBuilder, step: XmlElement): void {
  const selections = rows(step, F);
  if (selections.length > 0) {
    const { row: input } = row;
    const picks = selections.map((each) => ({
      each,
      found: row.read(row.at('name', each), { in: input }),
    }));
    row.reset();
    for (const { each, found } of picks) {
      // An unknown field is reported here, and not again by every step that follows.
      const [field = row.field(row.at('name', each), '', 'assumed')] = found;
      row.take(field, row.at('rename', each));
    }
    if (isOn(step, 'fields/select_unspecified')) {
      row.join(
        unspecified(
          input,
          picks.flatMap(({ found }) => found),
        ),
      );
      row.merges = true;
    }
  }
  row.drop(row.readAll('fields/remove'));
  const { row: before } = row;
  for (const each of rows(step, 'fields/meta')) {
    const [name, type] = [row.at('rename', each), valueType(value(each, 'type'))];
    const fields = row.read(row.at('name', each), { in: before });
    // The list may name one field twice, and then it is no longer in the row under its first form.
    const current = fields.filter((field) => field.change === 'assumed' || row.has(field));
    if (
      current.some(
        (field) => (name.text && name.text !== field.name) || (type && type !== field.type),
      )
    )
      row.change(current, { name, type });
  }
}

function calculator(row: RowBuilder, step: XmlElement): void {
  const temporary = rows(step, 'calculation').flatMap((each) => {
    const kind = value(each, 'calc_type');
    const tags = ['field_a', 'field_b', 'field_c'].filter((tag) => value(each, tag));
    const from = kind === 'CONSTANT' ? [] : tags.flatMap((tag) => row.read(row.at(tag, each)));
    const operands = tags.map((tag) => value(each, tag)).join(', ');
    const expression = kind === 'CONSTANT' ? literal(operands) : `${kind}(${operands})`;
    const added = row.add(row.at('field_name', each), value(each, 'value_type'), {
      from,
      expression,
    });
    return isOn(each, 'remove') ? added : [];
  });
  row.drop(temporary);
}

function stringStep(describe: (each: XmlElement) => string): StepType {
  return {
    rows(row, step) {
      for (const each of rows(step, F)) {
        const subject = row.read(row.at('in_stream_name', each));
        const from = [...subject, ...row.read(row.at('replace_field_by_string', each))];
        const making = { from, expression: describe(each) };
        if (row.add(row.at('out_stream_name', each), 'String', making).length === 0)
          row.change(subject, making);
      }
    },
  };
}

/** The fields whose names the pattern finds in a piece of code. */
function readCode(
  row: RowBuilder,
  code: XmlElement | undefined,
  pattern: RegExp,
  mustExist: boolean,
): Field[] {
  if (!code) return [];
  const { text, sourceSpan } = decodedText(code);
  const known = new Set(mustExist ? [] : row.row.fields.map(({ name }) => name));
  return [...text.matchAll(pattern)].flatMap(({ 1: name, indices }) => {
    const [start = 0, end = 0] = indices?.[1] ?? [];
    return name && (mustExist || known.has(name))
      ? row.read({ text: name, span: sourceSpan({ start, end }) })
      : [];
  });
}

const BRACKETED = /"[^"]*"|\[([^\]]+)\]/dg;
/** In code, a word is a field if the row has one of just that name. */
const WORDS =
  /\/\/.*|\/\*[^]*?\*\/|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(?<![.\p{L}\p{N}_$])([\p{L}_$][\p{L}\p{N}_$]*)/dgu;

function formulas(pattern: RegExp, mustExist: boolean): StepType {
  return {
    rows(row, step) {
      for (const each of rows(step, 'formula')) {
        const from = readCode(row, setting(each, 'formula_string'), pattern, mustExist);
        const making = { from, expression: value(each, 'formula_string') };
        // A field that is replaced keeps its type, whatever the formula's is.
        if (value(each, 'replace_field'))
          row.change(row.read(row.at('replace_field', each)), making);
        else row.add(row.at('field_name', each), value(each, 'value_type'), making);
      }
    },
  };
}

/** Code can reach the layout of its rows, and add to it what no setting lists. */
function openIfExtended(row: RowBuilder, code: string): void {
  if (/\.(?:addValueMeta|addRowMeta|mergeRowMeta)\s*\(/.test(code))
    row.open('its code adds fields');
}

function script(row: RowBuilder, step: XmlElement): void {
  const scripts = [
    ...rows(step, 'jsScripts/jsScript').map((each) => setting(each, 'jsScript_script')),
    setting(step, 'script'),
  ];
  const used = [...new Set(scripts.flatMap((code) => readCode(row, code, WORDS, false)))];
  const source = scripts.map((code) => (code ? leadingText(code) : '')).join('\n');
  for (const each of rows(step, F)) {
    const [name, rename, type] = [
      row.at('name', each),
      row.at('rename', each),
      value(each, 'type'),
    ];
    const making = madeInScript(name.text, source, used);
    if (!isOn(each, 'replace')) row.add(rename.text ? rename : name, type, making);
    else
      row.change(row.read(fieldIn(row.row, name.text) || !rename.text ? name : rename), {
        ...making,
        type,
      });
  }
  openIfExtended(row, source);
}

/** One plain assignment from fields tells the sources. Anything more may use all that the script does. */
function madeInScript(
  variable: string,
  source: string,
  used: readonly Field[],
): { from: readonly Field[]; expression?: string } {
  const pattern = new RegExp(String.raw`(?<![.\w$])${variable.replace(/\W/g, '\\$&')}\b`, 'g');
  const [first, second] = source.matchAll(pattern);
  const before = source.slice(0, first?.index);
  const expression =
    first &&
    !second &&
    !before.includes('{') &&
    /^\s*=(?!=)\s*([^;\n]+);/.exec(source.slice(first.index + variable.length))?.[1];
  if (!expression) return { from: used };
  const words = new Set([...expression.matchAll(WORDS)].flatMap(([, word]) => word ?? []));
  const isAssigned = (word: string): boolean =>
    new RegExp(
      String.raw`\b${word.replace(/\$/g, '\\$&')}\s*[-+]?=(?!=)|function\s+${word.replace(/\$/g, '\\$&')}\b`,
    ).test(before);
  return {
    from: [...words].some(isAssigned) ? used : used.filter(({ name }) => words.has(name)),
    expression,
  };
}

export function inPlace(describe: (each: XmlElement) => string): StepType {
  return {
    rows(row, step) {
      for (const each of rows(step, F))
        row.change(row.read(row.at('name', each)), { expression: describe(each) });
    },
  };
}

function systemType(selector: string): string {
  if (
    /\bid\b|pid|nr |count|memory|size|processors|cpu time|status|number|copy of step/i.test(
      selector,
    )
  )
    return 'Integer';
  if (/name|argument|address|version|user|log text/i.test(selector)) return 'String';
  return /date|day|month|year|quarter|week|\d\d:\d\d|start|end/i.test(selector) ? 'Date' : '';
}

export const COMPUTING: Catalogue = {
  SelectValues: { rows: selectValues },
  Calculator: { rows: calculator },
  Constant: {
    rows(row, step) {
      for (const each of rows(step, F))
        row.add(row.at('name', each), value(each, 'type'), {
          expression: literal(value(each, 'nullif')),
        });
    },
  },
  // Without an input, these two make one row themselves.
  GetVariable: {
    rows(row, step) {
      row.reset(row.input);
      for (const each of rows(step, F)) {
        const text = value(each, 'variable');
        row.add(row.at('name', each), valueType(value(each, 'type')) || 'String', {
          expression: /^\$\{[^}]*\}$/.test(text) ? text : literal(text),
        });
      }
    },
  },
  SystemInfo: {
    rows(row, step) {
      row.reset(row.input);
      for (const each of rows(step, F))
        row.add(row.at('name', each), systemType(value(each, 'type')), {
          expression: value(each, 'type'),
        });
    },
  },
  ReplaceString: stringStep((each) => `replace ${literal(value(each, 'replace_string'))}`),
  StringOperations: stringStep(() => 'string operations'),
  StringCut: stringStep(
    (each) => `cut from ${value(each, 'cut_from')} to ${value(each, 'cut_to')}`,
  ),
  Formula: formulas(BRACKETED, true),
  Janino: formulas(WORDS, false),
  JavaFilter: { rows: (row, step) => void readCode(row, setting(step, 'condition'), WORDS, false) },
  ScriptValueMod: { rows: script },
  ScriptValuesMod: { rows: script },
  UserDefinedJavaClass: {
    rows(row, step) {
      const code = rows(step, 'definitions/definition')
        .map((each) => value(each, 'class_source'))
        .join();
      const from = row.row.fields.filter(({ name }) => code.includes(`"${name}"`));
      row.merges = false;
      if (isOn(step, 'clear_result_fields')) row.reset();
      if (row.row.fields.length + rows(step, F).length === 0) row.open('its Java makes the rows');
      for (const each of rows(step, F))
        row.add(row.at('field_name', each), value(each, 'field_type'), { from });
      openIfExtended(row, code);
    },
  },
  IfNull: {
    rows(row, step) {
      if (isOn(step, 'selectFields'))
        inPlace((each) => `if null, ${literal(value(each, 'value'))}`).rows?.(row, step);
    },
  },
  SetValueConstant: {
    rows(row, step) {
      for (const each of rows(step, F))
        row.change(row.read(row.at('name', each)), {
          from: [],
          expression: literal(value(each, 'value')),
        });
    },
  },
  SetValueField: {
    rows(row, step) {
      for (const each of rows(step, F))
        row.change(row.read(row.at('name', each)), {
          from: row.read(row.at('replaceby', each)),
          expression: value(each, 'replaceby'),
        });
    },
  },
  ValueMapper: {
    rows(row) {
      const making = { from: row.read(row.at('field_to_use')), expression: 'mapped values' };
      if (row.add(row.at('target_field'), 'String', making).length === 0)
        row.change(making.from, making);
    },
  },
  Sequence: adding({ valuename: 'Integer' }),
  FieldsChangeSequence: {
    rows: (row) => void row.add(row.at('resultfieldName'), 'Integer', { from: row.readAll(F) }),
  },
  FieldSplitter: {
    rows(row, step) {
      const from = row.read(row.at('splitfield'));
      const position = row.row.fields.findIndex((field) => from.includes(field));
      row.drop(from);
      const { fields: kept } = row.row;
      const parts = rows(step, F).flatMap((each) =>
        row.add(row.at('name', each), value(each, 'type'), { from, expression: 'a part' }),
      );
      if (position >= 0) row.reset({ ...row.row, fields: kept.toSpliced(position, 0, ...parts) });
    },
  },
  ConcatFields: {
    rows(row, step) {
      const from = listedOrAll(row, step);
      if (isOn(step, 'ConcatFields/removeSelectedFields')) row.drop(from);
      row.add(row.at('ConcatFields/targetFieldName'), 'String', {
        from,
        expression: 'concatenated',
      });
    },
  },
  RegexEval: {
    rows(row, step) {
      const from = row.read(row.at('matcher'));
      const put = (name: ReturnType<RowBuilder['at']>, type: string): void => {
        const existing =
          isOn(step, 'replacefields') &&
          row.row.fields.find((field) => field === fieldIn(row.row, name.text));
        const making = { from, expression: value(step, 'script') };
        if (existing) row.change([existing], { ...making, type });
        else row.add(name, type, making);
      };
      put(row.at('resultfieldname'), 'Boolean');
      if (isOn(step, 'allowcapturegroups'))
        for (const each of rows(step, F)) put(row.at('name', each), value(each, 'type'));
    },
  },
};
