// tRunJob, cTalendJob and routelets name a job by its id; a joblet is named by its label.
import type { Call, Pass } from '../../../model/calls';
import { ownerOf, type Step } from '../../../model/job';
import type { ItemLink } from '../../../model/summary';
import { attributeSpan } from '../../../xml/attributes';
import type { ContextVariable } from './context';
import { type Component, isOn, raw, rowsOf, spanAt } from './design';
import { constantOf } from './java';

const TARGET = ':PROCESS_TYPE_PROCESS';

export function callOf(component: Component, step: Step): Call[] {
  const common = { owner: ownerOf(step), runs: 'job', calleeSteps: [] } as const;
  if (component.isJobletCall) {
    const version = versionIn(raw(component, 'PROCESS_TYPE_VERSION'));
    const items = [itemOf(component.type)];
    return [
      {
        ...common,
        target: { by: 'label', items, version, keySpan: step.typeSpan },
        shown: component.type,
        spans: [step.typeSpan],
        passes: [],
        inherits: 'all',
        dropsUndeclared: false,
      },
    ];
  }

  const id = [...component.settings.values()].find(({ name }) => name.endsWith(TARGET));
  if (!id || isOn(component, 'FROM_EXTERNAL_JAR')) return [];
  const prefix = id.name.slice(0, -TARGET.length);
  const label = component.settings.get(prefix);
  const labelSpan = label && attributeSpan(label.element, 'value');
  const keySpan = attributeSpan(id.element, 'value');
  const items = id.value.split(';').filter(Boolean).map(itemOf);
  const version = versionIn(raw(component, `${prefix}:PROCESS_TYPE_VERSION`));
  return [
    {
      ...common,
      target: keySpan
        ? {
            by: 'id',
            items,
            version,
            keySpan,
            label: labelSpan && { text: label.value, span: labelSpan },
          }
        : { by: 'nothing', reason: 'unset' },
      shown: label?.value || id.value,
      spans: label?.value ? [spanAt(label.element), spanAt(id.element)] : [spanAt(id.element)],
      passes: passesOf(component),
      inherits:
        isOn(component, 'TRANSMIT_WHOLE_CONTEXT') ||
        isOn(component, 'USE_ROUTE_CONTEXT') ||
        isOn(component, 'ROUTE_CONTEXT')
          ? 'all'
          : 'none',
      dropsUndeclared: true,
    },
  ];
}

/** The repository's connections, schemas and context groups, of which the job holds copies. */
export function itemLinksOf(
  components: readonly Component[],
  variables: readonly ContextVariable[],
): ItemLink[] {
  const links: ItemLink[] = [];
  for (const component of components) {
    for (const { name, value, element } of component.settings.values()) {
      if (!value || !name.includes(':REPOSITORY_')) continue;
      // The id stays behind when the component is switched to built-in.
      if (raw(component, name.replace(':REPOSITORY_', ':')) !== 'REPOSITORY') continue;
      const noun = name.includes('SCHEMA_TYPE')
        ? 'schema'
        : name.includes('QUERY')
          ? 'query'
          : 'connection';
      links.push({ id: itemOf(value.split(' - ')[0] ?? '').key, span: spanAt(element), noun });
    }
  }
  for (const { element, groupId } of variables) {
    if (groupId)
      links.push({
        id: groupId,
        span: spanAt(element, 'repositoryContextId'),
        noun: 'context group',
      });
  }
  return links;
}

function itemOf(written: string): { key: string; project?: string } {
  const colon = written.indexOf(':');
  return {
    key: written.slice(colon + 1),
    project: colon > 0 ? written.slice(0, colon) : undefined,
  };
}

function versionIn(text: string): string | undefined {
  return /^\d/.test(text) ? text : undefined;
}

function passesOf(component: Component): Pass[] {
  return rowsOf(component.settings.get('CONTEXTPARAMS')).flatMap((row) => {
    const [name, code] = [row.get('PARAM_NAME_COLUMN'), row.get('PARAM_VALUE_COLUMN')?.value ?? ''];
    if (!name?.value) return [];
    return {
      name: name.value,
      span: spanAt(name.element),
      value: constantOf(code) || undefined,
      shown: code,
    };
  });
}
