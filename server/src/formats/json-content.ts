// Some settings hold a whole object graph as one line of JSON, in which no change could be seen.
import { group, isEmpty, leaf, type Setting } from '../model/content';

const MAX_DEPTH = 100;

/** The setting with its value as children, or as it is if that is no JSON object. */
export function withJsonUnfolded(setting: Setting): Setting {
  if (!setting.value.startsWith('{')) return setting;
  const { span } = setting;
  // The serialiser numbers shared objects as it meets them, so a reference is known by its target.
  const pathsById = new Map<unknown, string>();
  const findIds = (json: unknown, path: readonly string[]): void => {
    if (path.length > MAX_DEPTH) throw new RangeError();
    if (typeof json !== 'object' || !json) return;
    if ('@id' in json) pathsById.set(json['@id'], path.join('.'));
    for (const [name, child] of Object.entries(json)) findIds(child, [...path, name]);
  };
  const convert = (name: string, json: unknown): Setting[] => {
    if (Array.isArray(json))
      return json.map((item) => {
        const converted = convert(name, item);
        return Array.isArray(item)
          ? group(name, span, converted)
          : (converted[0] ?? group(name, span, []));
      });
    if (name === '@id' || json === null) return [];
    if (typeof json !== 'object')
      return leaf(name, (name === '@ref' && pathsById.get(json)) || `${json as string}`, span);
    const children = Object.entries(json).flatMap(([key, child]) => convert(key, child));
    const isEncrypted = 'flags' in json && JSON.stringify(json.flags).includes('ENCRYPT');
    const made = group(name, span, children);
    return isEmpty(made) ? [] : [isEncrypted ? { ...made, secrecy: 'reencrypted' } : made];
  };
  try {
    const json: unknown = JSON.parse(setting.value);
    findIds(json, []);
    return convert(setting.name, json)[0] ?? setting;
  } catch {
    return setting;
  }
}
