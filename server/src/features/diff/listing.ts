// A job as lines of text that only differ between two versions where the job does, for Git to compare.
import { fingerprintOf, identityOf, listsIn, type Trail } from '../../analysis/diff/settings';
import type { Part, Setting } from '../../model/content';
import type { Redactor } from '../../secrets/gate';
import { secrecyOf, shownValue } from '../../secrets/settings';
import { isMasked } from '../../secrets/values';
import { orderOf, titleOf } from './part-wording';
import { cellsOf, childrenBesideLabel, labelOf, numberOf } from './setting-labels';
import type { Side } from './sides';

export interface ListingOptions {
  readonly redactor: Redactor;
  /** A word that changes with a secret, but gives nothing of it away. */
  readonly stampOf: (secret: string) => string;
}

const SUBJECTS: readonly Part['subject'][] = [
  'job',
  'context',
  'parameter',
  'connection',
  'step',
  'hop',
  'note',
];

export function listingOf({ content }: Side, options: ListingOptions): string[] {
  const sortKey = ({ subject, key, hop, role }: Part): string =>
    `${SUBJECTS.indexOf(subject)} ${key} ${hop ? `${role} ${hop.enabled}` : ''}`;
  const parts = sorted(content.parts, sortKey).flatMap((part) => {
    const { hop, name, role } = part;
    const remarks = [hop && name, role, hop?.enabled === false && 'disabled'].filter(Boolean);
    return [
      titleOf(part, options.redactor) + (remarks.length > 0 ? `: ${remarks.join(', ')}` : ''),
      ...linesWithin([part.body], options).map((line) => `  ${line}`),
    ];
  });
  const orders = sorted(content.sequences, ({ key }) => key).map(
    ({ title, items, onlyFirstCounts }) => {
      const order = orderOf(items.slice(0, onlyFirstCounts ? 1 : undefined));
      return `${onlyFirstCounts ? 'first' : 'order'} of ${title}: ${order}`;
    },
  );
  return [...parts, ...orders];
}

function linesWithin(trail: Trail, options: ListingOptions): string[] {
  const lists = sorted(
    [...listsIn(childrenBesideLabel(trail, options.redactor))],
    ([name]) => name,
  );
  return lists
    .flatMap(([, list]) => (list[0]?.isUnordered ? sorted(list, fingerprintOf) : list))
    .flatMap((setting) => linesOf([...trail, setting], options));
}

function linesOf(trail: Trail, options: ListingOptions): string[] {
  const setting = trail.at(-1) as Setting;
  const { redactor, stampOf } = options;
  // A row's number would change with each row before it.
  const label = labelOf(trail, redactor, { skipsNumbers: true });
  const stamped = (shown: string, raw: string): string =>
    isMasked(shown) ? `${shown} [${stampOf(raw)}]` : shown;
  const isRow =
    (identityOf(setting) ?? /^(?:row|line)$/.test(setting.name)) && setting.children.every(isShort);
  if (isRow) {
    const inOrder = sorted(childrenBesideLabel(trail, redactor), ({ name }) => name.toLowerCase());
    const cells = cellsOf(trail, redactor, inOrder);
    return [`${label}${cells && `: ${stamped(cells, fingerprintOf(setting))}`}`];
  }
  const shown = shownValue(setting.value, secrecyOf(trail, redactor), redactor);
  const lines = shown.split('\n');
  const own =
    lines.length > 1
      ? [
          `${label}:${isMasked(shown) ? ` [${stampOf(setting.value)}]` : ''}`,
          ...lines.map((line) => `  | ${line}`),
        ]
      : [`${label}: ${stamped(shown, setting.value)}`];
  const inner = linesWithin(trail, options);
  if (setting.value || inner.length === 0) return [...own, ...inner];
  // Without a line of its own, nothing would tell where one row ends and the next begins.
  return numberOf(trail) ? [label, ...inner] : inner;
}

function isShort({ value, children }: Setting): boolean {
  return children.length === 0 && !value.includes('\n');
}

/** By code units, so that the listing is the same in every locale. */
function sorted<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ item }) => item);
}
