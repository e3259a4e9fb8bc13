// Jobs of any size, for seeing how time grows.
const each = (count: number, write: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => write(index)).join('\n');

export interface Generated {
  readonly name: string;
  readonly text: string;
  /** A field that runs through all the steps, and the step at which it arrives. */
  readonly field: string;
  readonly lastStep: string;
}

/** A chain of selects and sorts, with a branch at every tenth step. `edition` changes each sort. */
export function transformation(steps: number, fields: number, edition = 0): Generated {
  const listed = each(
    fields,
    (index) => `<field>\n<name>f${index}</name>\n<type>String</type>\n</field>`,
  );
  const isBranch = (index: number): boolean => index % 10 === 5;
  const typeOf = (index: number): string =>
    index === 0 ? 'RowGenerator' : index % 2 ? 'SelectValues' : 'SortRows';
  const step = (index: number): string =>
    `<step>\n<name>s${index}</name>\n<type>${typeOf(index)}</type>\n<sort_size>${index % 2 ? 0 : edition}</sort_size>\n<fields>${listed}</fields>\n<GUI><xloc>${index * 100}</xloc><yloc>0</yloc><draw>Y</draw></GUI>\n</step>`;
  const hop = (index: number): string =>
    `<hop><from>s${isBranch(index) ? index - 1 : index}</from><to>s${index + 1}</to><enabled>Y</enabled></hop>`;
  const text = `<transformation>\n<info><name>generated</name></info>\n<order>\n${each(steps - 1, hop)}\n</order>\n${each(steps, step)}\n</transformation>\n`;
  return { name: 'generated.ktr', text, field: 'f1', lastStep: `s${steps - 1}` };
}

/** A chain of components that hand the same columns on. */
export function talendJob(steps: number, fields: number, edition = 0): Generated {
  const nameOf = (index: number): string =>
    `${index === 0 ? 'tFixedFlowInput' : 'tLogRow'}_${index + 1}`;
  const setting = (name: string, value: string): string =>
    `<elementParameter field="TEXT" name="${name}" value="${value}"/>`;
  const columns = each(fields, (index) => `<column name="f${index}" type="id_String"/>`);
  const node = (index: number): string =>
    `<node componentName="${nameOf(index).replace(/_.*/, '')}" posX="${index * 100}" posY="0">\n${setting('UNIQUE_NAME', nameOf(index))}\n${setting('FIELDSEPARATOR', `${edition}`)}\n<metadata connector="FLOW" name="${nameOf(index)}">${columns}</metadata>\n</node>`;
  const link = (index: number): string =>
    `<connection connectorName="FLOW" label="row${index}" lineStyle="0" metaname="${nameOf(index)}" source="${nameOf(index)}" target="${nameOf(index + 1)}">${setting('UNIQUE_NAME', `row${index}`)}</connection>`;
  const text = `<talendfile:ProcessType xmlns:talendfile="platform:/resource/org.talend.model/model/TalendFile.xsd">\n${each(steps, node)}\n${each(steps - 1, link)}\n</talendfile:ProcessType>\n`;
  return { name: 'generated_0.1.item', text, field: 'f1', lastStep: nameOf(steps - 1) };
}
