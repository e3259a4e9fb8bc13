// A job only holds copies of what the repository owns, and Studio's next update puts those back.
import { repositorySettingsOf } from '../types';
import { type Component, raw, type Setting } from './design';

const OWNERS = { QUERYSTORE_TYPE: 'query', PROPERTY_TYPE: 'properties' };

/** For a type whose descriptor is not known. */
const USUALLY_OWNED =
  /HOST|PORT$|^DB|USER|PASS|URL|SCHEMA_DB|^FILENAME$|SEPARATOR$|^DRIVER|^PROPERTIES$/;

/** The parameters that say that something of the component comes from the repository, with a word for it. */
export function repositoryLinksOf({ settings }: Component): { link: Setting; noun: string }[] {
  return Object.entries(OWNERS).flatMap(([suffix, noun]) =>
    [...settings.values()]
      .filter(({ name, value }) => value === 'REPOSITORY' && name.split(':').at(-1) === suffix)
      .map((link) => ({ link, noun })),
  );
}

/** Why the setting cannot be changed in this job, as a sentence. */
export function lockOn(component: Component, name: string): string | undefined {
  const owner = repositoryLinksOf(component).find(({ noun }) => {
    if (noun === 'query') return component.settings.get(name)?.field === 'MEMO_SQL';
    // A component that uses another's connection has no use for its copy.
    if (raw(component, 'USE_EXISTING_CONNECTION') === 'true') return false;
    return repositorySettingsOf(component.type)?.includes(name) ?? USUALLY_OWNED.test(name);
  });
  return (
    owner &&
    `${name} of ${component.name} comes from the repository, and Studio would put the old value back. To change it for this job alone, first set "${sourceLabel(owner.noun)}" to built-in.`
  );
}

export function sourceLabel(noun: string): string {
  return `Source of the ${noun}`;
}
