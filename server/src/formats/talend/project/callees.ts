import { basename, dirname, join } from 'node:path';
import type { Call, Callee, Resolution } from '../../../model/calls';
import { isLater, type Summary } from '../../../model/summary';
import { bestBy } from '../../../text/collections';
import { isInside, nearestTo, routeFrom, segmentsOf } from '../../../text/paths';
import type { TextEdit } from '../../../text/span';
import { quoted } from '../../../text/wording';
import { attributeSpan, childrenNamed } from '../../../xml/attributes';
import { walk, type XmlElement } from '../../../xml/element';
import type { CallChange, MoveEffects, MoveRemark, Surroundings } from '../../format';
import { isOn, raw, readSettings } from '../read/design';
import { companionOf, jobletKey, labelKey, partsOfName } from '../read/item';

export function resolveCall({ target }: Call, caller: Summary, project: Surroundings): Resolution {
  if ((target.by !== 'id' && target.by !== 'label') || target.items.length === 0)
    return { callees: [], failure: 'unset' };
  const own = caller.address.project;
  const callees: Callee[] = [];
  let failure: Resolution['failure'];
  let expected: string | undefined;
  for (const { key, project: named } of target.items) {
    const all = project.withKey(target.by === 'id' ? key : jobletKey(key));
    // Ids are only unique in a project, and a prefix may be a name that the own one had before.
    const inNamed = all.filter(({ address }) => named && address.project?.name === named);
    const inOwn = all.filter(({ address }) => address.project?.path === own?.path);
    const family =
      [named === own?.name ? [] : inNamed, inOwn, all].find(({ length }) => length > 0) ?? [];
    const callee = chooseVersion(nearestTo(caller.path, family), family, target.version);
    if (callee) {
      callees.push({ id: callee.id, path: callee.path, match: family === all ? 'guess' : 'exact' });
    } else if (!project.isIndexed(caller.path)) {
      failure = 'unindexed';
    } else if (family.length === 0 && (!own || (named && named !== own.name))) {
      // It is in a referenced project, or this job was exported without it.
      failure ??= 'elsewhere';
    } else {
      failure = 'missing';
      expected =
        family.length === 0
          ? `no job in the project has its ${target.by === 'id' ? 'id' : 'name'}`
          : target.version
            ? `it has no version ${target.version}`
            : 'it is in the recycle bin';
    }
  }
  if (callees.length > 0) return { callees };
  // Importing or duplicating a job gives it a new id, and leaves its callers with the old one.
  const namesakes = project
    .withKey(labelKey(target.label?.text ?? ''))
    .filter(
      ({ isJob, address }) =>
        isJob &&
        address.project?.path === own?.path &&
        target.items.every(({ key }) => key !== address.id),
    );
  const meant = chooseVersion(nearestTo(caller.path, namesakes), namesakes, undefined);
  const guesses: Callee[] = meant ? [{ id: meant.id, path: meant.path, match: 'guess' }] : [];
  return { callees: guesses, failure, expected };
}

/** The latest is the highest version that is not deleted. `nearest` decides between copies. */
function chooseVersion(
  nearest: readonly Summary[],
  family: readonly Summary[],
  version: string | undefined,
): Summary | undefined {
  const projects = new Set(nearest.map(({ address }) => address.project?.path));
  const usable = family.filter(
    ({ address }) =>
      projects.has(address.project?.path) &&
      (version ? address.version === version : !address.isDeleted),
  );
  const latest = usable.filter((job) =>
    usable.every((other) => !isLater(other.address.version, job.address.version)),
  );
  return bestBy(latest, (job) => Number(nearest.includes(job)))[0];
}

export function pointCall(
  { target }: Call,
  { callee, before, moved }: CallChange,
): TextEdit[] | undefined {
  if (target.by !== 'id' && target.by !== 'label') return undefined;
  const label = before
    ? partsOfName(moved?.(callee.path) ?? callee.path).label
    : (callee.name ?? '');
  if (before && label === partsOfName(callee.path).label) return [];
  if (target.by === 'label') {
    const project = before && target.items[0]?.project;
    return [{ span: target.keySpan, text: project ? `${project}:${label}` : label }];
  }
  if (!before && !callee.address?.id) return undefined;
  return [
    ...(before ? [] : [{ span: target.keySpan, text: callee.address?.id ?? '' }]),
    ...(target.label && (!before || target.items.length === 1)
      ? [{ span: target.label.span, text: label }]
      : []),
  ];
}

/** An item is nothing without its .properties file, which holds its name, version and folder. */
export function followMove(
  item: Summary,
  moved: (path: string) => string,
  project: Surroundings,
): MoveEffects {
  const { files } = project;
  const [newPath, propertiesPath] = [moved(item.path), companionOf(item.path)];
  const root = files.rootOf(propertiesPath);
  if (!root || !newPath.endsWith('.item')) return {};
  const [before, after] = [partsOfName(item.path), partsOfName(newPath)];
  const edits: TextEdit[] = [];
  const rewrite = (
    element: XmlElement | undefined,
    name: string,
    change: (text: string) => string,
  ): void => {
    const span = element && attributeSpan(element, name);
    const text = span && root.source.slice(span.start, span.end);
    if (span && text !== undefined && change(text) !== text)
      edits.push({ span, text: change(text) });
  };

  const [[property], [state]] = [childrenNamed(root, 'Property'), childrenNamed(root, 'ItemState')];
  if (after.label !== before.label)
    for (const name of ['label', 'displayName']) rewrite(property, name, () => after.label);
  if (after.version !== before.version) rewrite(property, 'version', (old) => after.version || old);
  const routeToProject = (path: string): string =>
    routeFrom(dirname(path), item.address.project?.path ?? '');
  walk(root, (element) =>
    rewrite(element, 'href', (href) =>
      href.includes('talend.project#')
        ? href.replace(
            `${routeToProject(item.path)}/talend.project`,
            `${routeFrom(dirname(newPath), moved(item.address.project?.path ?? ''))}/talend.project`,
          )
        : href.replace(basename(item.path), () => basename(newPath)),
    ),
  );
  rewrite(state, 'path', (folder) => {
    const top = moved(join(dirname(item.path), ...segmentsOf(folder).map(() => '..')));
    return isInside(top, newPath) ? routeFrom(top, dirname(newPath)) : folder;
  });

  const screenshot = (path: string): string => path.replace(/item$/, 'screenshot');
  const hasScreenshot = files.list(dirname(item.path)).includes(basename(screenshot(item.path)));
  const isValid = /^[a-z_]\w*$/i.test(after.label) && !!after.version;
  return {
    companions: [
      { from: propertiesPath, to: companionOf(newPath), edits },
      ...(hasScreenshot
        ? [{ from: screenshot(item.path), to: screenshot(newPath), edits: [] }]
        : []),
    ],
    remarks: [
      ...(isValid || basename(newPath) === basename(item.path)
        ? []
        : [
            {
              message: `Studio needs an item to be named like load_orders_0.1.item, which ${basename(newPath)} is not.`,
            },
          ]),
      ...callsLeftBehind(item, newPath, project),
    ],
  };
}

/** The calls that depend on the item's old version or name in ways that `pointCall` cannot follow. */
function callsLeftBehind(item: Summary, newPath: string, project: Surroundings): MoveRemark[] {
  const [before, after] = [partsOfName(item.path), partsOfName(newPath)];
  return project.callersOf(item).flatMap(({ caller, call: { target, owner, spans } }) => {
    if (target.by !== 'id' && target.by !== 'label') return [];
    const subject = `The call in ${quoted(owner.name)} of ${basename(caller.path)}`;
    const isDynamic = (): boolean =>
      target.items.length > 1 ||
      childrenNamed(project.files.rootOf(caller.path), 'node')
        .map(readSettings)
        .some((node) => raw(node, 'UNIQUE_NAME') === owner.name && isOn(node, 'USE_DYNAMIC_JOB'));
    return [
      !!after.version &&
        after.version !== before.version &&
        target.version === before.version &&
        `${subject} still asks for version ${before.version}. Change it to ${after.version}.`,
      after.label !== before.label &&
        isDynamic() &&
        `${subject} picks its job by name at run time. Change ${quoted(before.label)} to ${quoted(after.label)} in its list of jobs and in what gives the name.`,
    ].flatMap((message) => (message ? { message, file: caller, span: spans[0] } : []));
  });
}
