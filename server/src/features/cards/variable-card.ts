import { basename } from 'node:path';
import type { Job } from '../../model/job';
import type { Summary } from '../../model/summary';
import type { Card, Link } from '../../protocol/views';
import { uniqueBy } from '../../text/collections';
import { capitalized, listed, quoted, shortened } from '../../text/wording';
import type { Project } from '../../workspace/queries/project';
import { redactorOf } from '../../workspace/queries/secrets';
import { type Setter, settingOf, supplyOf } from '../../workspace/queries/variables';
import { targetOf } from '../navigation/places';
import type { NameAt } from '../navigation/symbols';
import { linkGroup, stepLink, valueCard } from './cards';

/** The places that can set a variable. A declaration counts once, however many environments repeat it. */
export function settersOf(job: Summary, name: string, project: Project): Setter[] {
  return uniqueBy(supplyOf(job, name, project).setters, ({ holder, span, isDeclaration }) =>
    isDeclaration ? holder.id : `${holder.id} ${span.start}`,
  );
}

export function variableCard(job: Job, summary: Summary, at: NameAt, project: Project): Card {
  const { name, definition, reference } = at;
  const isBuiltIn = !!reference && 'isBuiltIn' in reference && reference.isBuiltIn;
  const shownValue = (value: string): string =>
    shortened(redactorOf(project).value(value, name), 120);
  const setting = settingOf(summary, name, project);
  const setters = settersOf(summary, name, project)
    .filter(({ holder, isDeclaration }) => !(isDeclaration && holder === summary))
    .map((setter) => setterLink(setter, summary, shownValue));
  if (setting !== undefined)
    setters.unshift({
      text: 'etlLens.variables or etl-lens.json',
      note: shownValue(setting),
    });
  const { blindSpots } = supplyOf(summary, name, project);
  const users = job.references.flatMap((each) =>
    each.symbol === 'parameter' && each.name === name && !each.sets && each.owner
      ? [each.owner]
      : [],
  );
  const card: Card =
    definition?.symbol === 'parameter'
      ? valueCard(job, definition)
      : {
          title: name,
          subtitle: isBuiltIn ? 'Built-in variable' : 'Variable',
          links: linkGroup('Used by', [...new Set(users)].map(stepLink)),
          details: [],
        };
  const status = [
    isBuiltIn && 'The engine sets it.',
    !isBuiltIn &&
      !definition &&
      setters.length === 0 &&
      'Nothing in the project is known to set it.',
    !isBuiltIn && blindSpots.length > 0 && `${capitalized(listed(blindSpots))} may set it.`,
  ];
  return {
    ...card,
    status: status.filter(Boolean).join(' '),
    links: [...linkGroup(definition ? 'Also set by' : 'Set by', setters), ...card.links],
  };
}

function setterLink(setter: Setter, reader: Summary, shownValue: (value: string) => string): Link {
  const { holder, span, owner, isDeclaration, passedTo, shown, value } = setter;
  const file =
    holder.isJob || !isDeclaration ? basename(holder.path) : `${holder.kind} ${holder.name}`;
  const step = owner && quoted(owner.name);
  const text = !step ? file : holder === reader ? step : `${step} in ${file}`;
  const written = shown ?? value;
  const verb = passedTo ? 'passes' : isDeclaration && holder.isJob ? 'default' : 'value';
  const note =
    written === undefined ? 'at run time' : written ? `${verb}: ${shownValue(written)}` : 'empty';
  return { text, note, target: targetOf({ file: holder, span }) };
}
