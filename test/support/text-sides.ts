// Jobs as plain lines, the edits that a person would make in them, and a judge that knows nothing of the product.
import { domOf } from './resaving';

const row = (key, value) =>
  `<field><source_value>${key}</source_value><target_value>${value}</target_value></field>`;

/** The marker follows a step through any rename, and no two steps share one. */
const kettle = {
  defaultName: 'Value mapper',
  step: (name, marker, rows, x) => [
    `<step><name>${name}</name><type>ValueMapper</type>`,
    `<description>${marker}</description>`,
    '<non_match_default>none</non_match_default>',
    '<fields>',
    ...rows,
    '</fields>',
    `<GUI><xloc>${x}</xloc><yloc>0</yloc></GUI></step>`,
  ],
  row,
  rowPattern: /<source_value>(.*?)<.*?<target_value>(.*?)</,
  setting: /(<non_match_default>)[^<]*/,
  hop: (from, to) => `<hop><from>${from}</from><to>${to}</to><enabled>Y</enabled></hop>`,
  hopPattern: /<from>(.*?)<.*?<to>(.*?)</,
  file: (steps, hops) => [
    '<transformation>',
    '<order>',
    ...hops,
    '</order>',
    ...steps,
    '</transformation>',
    '',
  ],
  isStep: (line) => line.startsWith('<step>'),
  read(root) {
    const text = (element, tag) => element.getElementsByTagName(tag)[0]?.textContent;
    const all = (element, tag) => Array.from(element.getElementsByTagName(tag));
    return {
      steps: all(root, 'step').map((step) => ({
        name: text(step, 'name'),
        marker: text(step, 'description'),
        setting: text(step, 'non_match_default'),
        rows: all(step, 'field').map((each) => [
          text(each, 'source_value'),
          text(each, 'target_value'),
        ]),
      })),
      hops: all(root, 'hop').map((hop) => [text(hop, 'from'), text(hop, 'to')]),
      names: [],
    };
  },
};

const parameter = (name, value) =>
  `<elementParameter field="TEXT" name="${name}" value="${value}"/>`;

const talend = {
  defaultName: 'tSetGlobalVar_9',
  step: (name, marker, rows, x) => [
    `<node componentName="tSetGlobalVar" posX="${x}" posY="0">${parameter('UNIQUE_NAME', name)}`,
    parameter('COMMENT', marker),
    parameter('HINT', 'none'),
    '<elementParameter field="TABLE" name="VARIABLES">',
    ...rows,
    '</elementParameter>',
    '</node>',
  ],
  row: (key, value) =>
    `<elementValue elementRef="KEY" value="&quot;${key}&quot;"/><elementValue elementRef="VALUE" value="&quot;${value}&quot;"/>`,
  rowPattern: /"KEY" value="&quot;(.*?)&.*?"VALUE" value="&quot;(.*?)&/,
  setting: /(name="HINT" value=")[^"]*/,
  hop: (from, to, number) =>
    `<connection connectorName="FLOW" label="row${number}" lineStyle="0" metaname="${from}" source="${from}" target="${to}">${parameter('UNIQUE_NAME', `row${number}`)}</connection>`,
  hopPattern: /source="(.*?)" target="(.*?)"/,
  file: (steps, hops) => [
    '<talendfile:ProcessType xmlns:talendfile="platform:/resource/org.talend.model/model/TalendFile.xsd">',
    ...steps,
    ...hops,
    '</talendfile:ProcessType>',
    '',
  ],
  isStep: (line) => line.startsWith('<node '),
  read(root) {
    const all = (element, tag) => Array.from(element.getElementsByTagName(tag));
    const value = (element, name) =>
      all(element, 'elementParameter')
        .find((each) => each.getAttribute('name') === name)
        ?.getAttribute('value');
    const links = all(root, 'connection');
    return {
      steps: all(root, 'node').map((node) => {
        const cells = all(node, 'elementValue').map((cell) =>
          cell.getAttribute('value').slice(1, -1),
        );
        return {
          name: value(node, 'UNIQUE_NAME'),
          marker: value(node, 'COMMENT'),
          setting: value(node, 'HINT'),
          rows: cells.flatMap((cell, index) => (index % 2 ? [] : [[cell, cells[index + 1]]])),
        };
      }),
      hops: links.map((link) => [link.getAttribute('source'), link.getAttribute('target')]),
      names: links.map((link) => link.getAttribute('label')),
    };
  },
};

export const DIALECTS = { kettle, talend };

export function baseLines(dialect) {
  const names = [1, 2, 3, 4].map((number) => dialect.defaultName.replace(/[ _]\w+$/, `_${number}`));
  const steps = names.flatMap((name, index) =>
    dialect.step(
      name,
      `m${index}`,
      [...'abc'].map((key) => dialect.row(key + index, 'v')),
      index * 100,
    ),
  );
  return dialect.file(
    steps,
    names.slice(1).map((name, index) => dialect.hop(names[index], name, index + 1)),
  );
}

/** `intents` says what became of each row of the base that the side touched, which no file can tell. */
export function editedLines(dialect, base, random, side) {
  const lines = [...base];
  const intents = new Map();
  const pick = (test) => {
    const places = lines.flatMap((line, index) => (test(line) ? index : []));
    return places[Math.floor(random() * places.length)];
  };
  // Now and then both sides think of the same word.
  const word = (stem) =>
    random() < 0.3 ? `${stem}same` : `${stem}${side}${Math.floor(random() * 3)}`;
  const atRow = (change) => () => {
    const index = pick((line) => dialect.rowPattern.test(line) && base.includes(line));
    if (index === undefined) return;
    const [, key, value] = dialect.rowPattern.exec(lines[index]);
    const rows = change(key, value);
    const fresh = rows.filter(([own]) => own !== key).map(([own]) => own);
    if (lines.some((line) => fresh.includes(dialect.rowPattern.exec(line)?.[1]))) return;
    if (!rows.some((each) => String(each) === String([key, value]))) intents.set(key, String(rows));
    lines.splice(index, 1, ...rows.map((each) => dialect.row(...each)));
  };
  let hasAdded = false;
  const addStep = (isInserted) => () => {
    if (hasAdded) return;
    hasAdded = true;
    const index = pick((line) => dialect.hopPattern.test(line));
    const [, from, to] = dialect.hopPattern.exec(lines[index]);
    const name = dialect.defaultName;
    if (isInserted)
      lines.splice(
        index,
        1,
        lines[index].replace(new RegExp(`(<to>|target=")${to}`), `$1${name}`),
        dialect.hop(name, to, 4),
      );
    else lines.splice(index + 1, 0, dialect.hop(name, random() < 0.5 ? from : to, 4));
    lines.splice(
      pick(dialect.isStep),
      0,
      ...dialect.step(name, `new${side}`, [], Math.floor(random() * 999)),
    );
  };
  const edits = [
    atRow(() => []),
    atRow((key) => [[key, word('w')]]),
    atRow((key, value) => [[word('k'), value]]),
    atRow((key, value) => [
      [key, value],
      [word('k'), word('w')],
    ]),
    atRow((key) => [
      [word('k'), 'v'],
      [key, word('w')],
    ]),
    addStep(true),
    addStep(random() < 0.5),
    () => {
      const index = pick((line) => dialect.setting.test(line));
      lines[index] = lines[index].replace(dialect.setting, `$1${word('s')}`);
    },
    () => lines.splice(pick(dialect.isStep), 0, `<!-- ${side} ${lines.length} -->`),
  ];
  for (let count = 1 + Math.floor(random() * 4); count > 0; count--)
    edits[Math.floor(random() * edits.length)]();
  return { text: lines.join('\n'), intents };
}

/** What a job says, by the markers of its steps. */
function factsOf(dialect, text) {
  const { steps, hops, names } = dialect.read(domOf(text).documentElement);
  const markerOf = (name) => steps.find((step) => step.name === name)?.marker ?? `no step ${name}`;
  const entries = [
    ...steps.flatMap(({ marker, setting, rows }) => [
      [`step ${marker}`, setting],
      ...rows.map(([key, value]) => [`row ${marker} ${key}`, value]),
    ]),
    ...hops.map((ends) => [`hop ${ends.map(markerOf).join(' ')}`, 'there']),
    ...[...new Set(text.match(/<!--.*?-->/g))].map((comment) => [comment, 'there']),
  ];
  const unique = [entries.map(([key]) => key), steps.map(({ name }) => name), names];
  return {
    facts: new Map(entries),
    hasRepeats: unique.some((list) => new Set(list).size < list.length),
    orders: new Map(steps.map(({ marker, rows }) => [marker, rows.map(([key]) => key)])),
  };
}

/** Why this clean result is wrong, if it is. */
export function objectionsTo(dialect, result, baseText, ours, theirs) {
  const [base, own, other, merged] = [baseText, ours.text, theirs.text, result].map((text) =>
    factsOf(dialect, text),
  );
  const objections = merged.hasRepeats ? ['a name is there twice'] : [];
  for (const key of new Set([base, own, other, merged].flatMap(({ facts }) => [...facts.keys()]))) {
    const [was, mine, yours, is] = [base, own, other, merged].map(({ facts }) => facts.get(key));
    if (mine !== was && yours !== was && mine !== yours)
      objections.push(`${key} was changed in two ways`);
    else if (is !== (mine === was ? yours : mine)) objections.push(`${key} is ${is}`);
    if (key.startsWith('hop') && was && !mine && !yours)
      objections.push(`both put a step onto ${key}`);
  }
  for (const [key, intent] of ours.intents) {
    const isGoneInBoth = [own, other].every(
      ({ orders }) => ![...orders.values()].flat().includes(key),
    );
    const rival = theirs.intents.get(key);
    if (
      isGoneInBoth &&
      intent.split(',')[0] !== rival.split(',')[0] &&
      !intent.includes('same') &&
      !rival.includes('same')
    )
      objections.push(`row ${key} was replaced in two ways`);
  }
  for (const side of [own, other])
    for (const [marker, order] of side.orders) {
      const now = merged.orders.get(marker) ?? [];
      const isSure = (key) => order.includes(key) && now.includes(key) && !key.includes('same');
      if (String(order.filter(isSure)) !== String(now.filter(isSure)))
        objections.push(`the rows of ${marker} are out of order`);
    }
  return objections;
}
