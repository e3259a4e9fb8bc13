// Builders for small Kettle files. «…» marks a range and ▮ a cursor; see markers.ts.
export const tag = (name, ...content) => `<${name}>${content.join('')}</${name}>`;

/** Turns `{ a: 1, b: { c: 2 }, d: [3, 4] }` into `<a>1</a><b><c>2</c></b><d>3</d><d>4</d>`. */
export const tags = (settings) =>
  typeof settings === 'object'
    ? Object.entries(settings)
        .flatMap(([name, values]) => [values].flat().map((value) => tag(name, tags(value))))
        .join('')
    : String(settings);

export const step = (name, type = 'Dummy', settings = {}) =>
  tag('step', tags({ name, type, GUI: { xloc: 0, yloc: 0, draw: 'Y' }, ...settings }));

export const hop = (from, to, enabled = 'Y', settings = {}) =>
  tag('hop', tags({ from, to, enabled, ...settings }));

export const connection = (name, settings = {}) =>
  tag('connection', tags({ name, type: 'H2', ...settings }));

export const errorHandler = (source, target, enabled = 'Y') =>
  tag(
    'step_error_handling',
    tags({ error: { source_step: source, target_step: target, is_enabled: enabled } }),
  );

export const entry = (name, type = 'SUCCESS', settings = {}) =>
  tag('entry', tags({ name, type, draw: 'Y', nr: 0, ...settings }));

export const START = entry('START', 'SPECIAL', { start: 'Y' });

export const always = (from, to, enabled = 'Y', settings = {}) =>
  hop(from, to, enabled, { unconditional: 'Y', ...settings });

const is = (name) => (part) => part.startsWith(`<${name}>`);
const indented = (parts, depth) => parts.map((part) => `${'  '.repeat(depth)}${part}\n`).join('');

/** Takes steps, hops and other children in any order. */
export function transformation(...parts) {
  const info = parts.some(is('info')) ? [] : [tag('info', tag('name', 'test'))];
  const others = [...info, ...parts.filter((part) => !is('hop')(part))];
  return `<transformation>\n  <order>\n${indented(parts.filter(is('hop')), 2)}  </order>\n${indented(others, 1)}</transformation>\n`;
}

export function job(...parts) {
  const others = parts.filter((part) => !is('hop')(part) && !is('entry')(part));
  const group = (name, member) =>
    `  <${name}>\n${indented(parts.filter(is(member)), 2)}  </${name}>\n`;
  return `<job>\n  <name>test</name>\n${indented(others, 1)}${group('entries', 'entry')}${group('hops', 'hop')}</job>\n`;
}

/** A chain of diamonds from "n0" to "n{count}", with two ways through each. */
export function diamonds(count) {
  const parts = [step('n0')];
  for (let index = 0; index < count; index++) {
    parts.push(step(`n${index + 1}`));
    for (const side of [`a${index}`, `b${index}`]) {
      parts.push(step(side), hop(`n${index}`, side), hop(side, `n${index + 1}`));
    }
  }
  return transformation(...parts);
}

export const HERE = '${Internal.Entry.Current.Directory}';

export const parameters = (defaults) =>
  tag(
    'parameters',
    tags({
      parameter: Object.entries(defaults).map(([name, default_value]) => ({ name, default_value })),
    }),
  );

/** A transformation's header. */
export const info = (name, ...content) => tag('info', tag('name', name), ...content);

/** An entry that runs a file, with the values that it passes. */
export const runs = (name, filename, passes = {}, settings = {}) =>
  entry(name, /\.kjb»?$/.test(filename) ? 'JOB' : 'TRANS', {
    filename,
    parameters: {
      parameter: Object.entries(passes).map(([key, value]) => ({ name: key, value })),
      ...settings,
    },
  });

/** A job in which START leads to each of the entries. */
export const started = (...parts) =>
  job(
    START,
    ...parts,
    ...parts
      .filter(is('entry'))
      .map((part) => always('START', /<name>(.*?)</.exec(part)[1].replace(/[«»▮]/g, ''))),
  );
