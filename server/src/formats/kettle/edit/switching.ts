// Kettle has no switch for a step, so its hops are switched. The file remembers which were off before.
import type { EditContext } from '../../../model/editor';
import type { Hop, Step } from '../../../model/job';
import { Refusal } from '../../../text/refusal';
import type { TextEdit } from '../../../text/span';
import { listed, quoted } from '../../../text/wording';
import { markupOf } from '../../../xml/edits';
import type { KettleFile } from './file';
import { writeSetting } from './setting';

/** A hop gets one for each of its steps that is switched off while it is disabled already. */
const MARK = '<!-- was disabled before its step was switched off -->';

export function switchHop(file: KettleFile, hop: Hop, isOn: boolean): TextEdit[] {
  if (hop.enabled === isOn) return [];
  return [
    ...writeSetting(file.root, file.at(hop.span), ['enabled'], isOn ? 'Y' : 'N'),
    ...unmarkings(file, hop),
  ];
}

export function switchStep(
  file: KettleFile,
  step: Step,
  isOn: boolean,
  note?: EditContext['note'],
): TextEdit[] {
  const hops = file.hops.filter(
    ({ from, to }) => to.target === step || (file.kind !== 'job' && from.target === step),
  );
  if (hops.length === 0)
    throw new Refusal(`Kettle switches hops, not steps, and none leads to ${quoted(step.name)}.`);
  const wasOn = hops.some(({ enabled }) => enabled);
  const staying = hops.filter((hop) => !hop.enabled && (wasOn || unmarkings(file, hop).length > 0));
  if (isOn && staying.length > 0)
    note?.(
      `Still disabled: ${listed(staying.map(({ from, to }) => `${quoted(from.name)} → ${quoted(to.name)}`))}.`,
    );
  if (wasOn === isOn) return [];
  return hops.flatMap((hop) => {
    if (!staying.includes(hop)) return switchHop(file, hop, isOn);
    const end = file.at(hop.span).children.at(-1)?.end ?? hop.span.start;
    return isOn ? unmarkings(file, hop).slice(0, 1) : [{ span: { start: end, end }, text: MARK }];
  });
}

function unmarkings(file: KettleFile, { span }: Hop): TextEdit[] {
  return Array.from(markupOf(file.at(span)).matchAll(new RegExp(MARK, 'g')), ({ index }) => ({
    span: { start: span.start + index, end: span.start + index + MARK.length },
    text: '',
  }));
}
