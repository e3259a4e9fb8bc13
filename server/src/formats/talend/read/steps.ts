import { idMaker } from '../../../model/ids';
import type { Step } from '../../../model/job';
import type { XmlReading } from '../../../model/xml-reading';
import { isSecretName } from '../../../secrets/names';
import { lazy } from '../../../text/collections';
import { attribute } from '../../../xml/attributes';
import { spanOf } from '../../../xml/element';
import { isStock, traitsOf, typeOf } from '../types';
import { scopeOf } from '../types/parts';
import { componentRows, xmlReadingOf } from './component-rows';
import { datasetsOf } from './datasets';
import { demandsOf } from './demands';
import { describeComponent, supposed } from './describe';
import { type Component, type Design, isOn, raw, spanAt, spanOfSetting } from './design';
import { flawsOf } from './flaws';
import { readable } from './java';
import { mapOf } from './maps';
import { withoutMarkup } from './subjobs';

export function readSteps(design: Design): Map<Component, Step> {
  const makeId = idMaker('step');
  return new Map(
    design.components.map((component): [Component, Step] => {
      const { element, name, type, isActive } = component;
      const { category, readsXml } = typeOf(component);
      const traits = traitsOf(type);
      const reason = isOn(component, 'DUMMY')
        ? 'it is deactivated, and rows pass straight through it'
        : 'it is deactivated';
      const step: Step = {
        symbol: 'step',
        id: makeId(name),
        name,
        key: name,
        label: labelOf(component),
        span: spanOf(element),
        nameSpan: spanOfSetting(component, 'UNIQUE_NAME'),
        type,
        typeSpan: spanAt(element, 'componentName'),
        typeName: type,
        isStock: isStock(type),
        category,
        description: raw(component, 'COMMENT'),
        position: {
          x: Number(attribute(element, 'posX')) || 0,
          y: Number(attribute(element, 'posY')) || 0,
        },
        idle: isActive ? undefined : { cause: 'disabled', reason },
        alone: traits?.isPureSource && /Input|Generator/.test(type) ? 'suspect' : 'normal',
        describe: (supposing) =>
          describeComponent(supposing ? supposed(component, supposing) : component),
        demands: demandsOf(component, traits),
        rows: (job) => componentRows(component, step, job),
        datasets: lazy(() => datasetsOf(component, step)),
        behaviour: () => ({
          order: hasRowsInOrder(component) ? 'kept' : 'unknown',
          ...typeOf(component).behaves?.(scopeOf(component)),
        }),
        flaws: ({ job }) => flawsOf(component, step, job),
        hasMapping: !!mapOf(component),
        readsXml: readsXml ? (): XmlReading => xmlReadingOf(component) : undefined,
      };
      return [component, step];
    }),
  );
}

function hasRowsInOrder(component: Component): boolean {
  const { category, mirror } = typeOf(component);
  return !!mapOf(component) || !!mirror || category === 'filter' || category === 'fields';
}

/** In a label, `__X__` stands for setting X. */
function labelOf(component: Component): string | undefined {
  const template = raw(component, 'LABEL');
  if (!template || template === '__UNIQUE_NAME__') return undefined;
  const label = withoutMarkup(template).replace(
    /__([A-Z][A-Z\d]*(?:_[A-Z\d]+)*)__/g,
    (placeholder, name: string) => {
      const setting = component.settings.get(name);
      if (!setting) return placeholder;
      return setting.field === 'PASSWORD' || isSecretName(name) ? '' : readable(setting.value);
    },
  );
  return label.trim() && label !== component.name ? label.replace(/\s+/g, ' ').trim() : undefined;
}
