// Tells the clashes of a merge in the job's terms.
import type { Conflict, SideNames } from '../../protocol/merge';
import type { Redactor } from '../../secrets/gate';
import { uniqueBy } from '../../text/collections';
import { capitalized, counted, quoted } from '../../text/wording';
import { diffJob } from '../diff/job-diff';
import { titleOf } from '../diff/part-wording';
import { describe } from './describing';
import { type Clash, type Merge, WHOLE } from './merge';
import type { Renaming } from './names';

export const PLAIN_NAMES: SideNames = { ours: { title: 'ours' }, theirs: { title: 'theirs' } };

const MAX_VALUES = 6;

export function conflictOf(
  clash: Clash,
  merge: Merge,
  redactor: Redactor,
  names = PLAIN_NAMES,
): Conflict {
  const { key, renaming, matters, canTakeBoth, isFault } = clash;
  const reason = isFault ? clash.reason : withNames(clash.reason, names);
  if (renaming) return { key, ...aboutName(renaming, reason, merge, redactor) };
  if (clash.path === WHOLE)
    return { key, message: `The file: ${reason}.`, values: differencesOf(merge, redactor) };
  const all = matters.map((matter) => describe(matter, merge.first, redactor));
  // A step says more than its hops.
  const first = all.find(({ part }) => part?.step) ?? all[0];
  const isOneFact = !clash.parts || !(isFault ?? all.some(({ part }) => part !== first?.part));
  const values = uniqueBy(
    all.flatMap(({ values: own, part, isPart }) =>
      own.map((value) => {
        const title = !isOneFact && part && capitalized(titleOf(part, redactor));
        return title && !(isPart && value.label === title)
          ? { ...value, label: `${title} › ${value.label}` }
          : value;
      }),
    ),
    ({ label, base, ours, theirs }) => JSON.stringify([!isOneFact && label, base, ours, theirs]),
  );
  const part = clash.subject ?? first?.part;
  const subject = part ? capitalized(titleOf(part, redactor)) : 'The file';
  const cause = first?.isPart
    ? reason
    : reason
        .replace(/(deleted|replaced) it(.*) it$/, '$1 a part$2 that part')
        .replace('added it', 'added a part');
  const more = !clash.parts && all.length > 1 ? ` It is stored in ${all.length} places.` : '';
  return {
    key,
    id: (part?.step ?? part?.hop)?.id,
    message: isFault ? `${capitalized(reason)}.` : `${subject}: ${cause}.${more}`,
    values,
    canTakeBoth: canTakeBoth || undefined,
    draft: clash.parts ? undefined : first?.draft,
  };
}

/** In a rebase, "ours" is the colleague. */
export function withNames(text: string, names: SideNames): string {
  return text.replace(/"[^"]*"|\b(?:[Oo]urs|[Tt]heirs)\b/g, (word) => {
    const side = word.toLowerCase();
    return (side === 'ours' || side === 'theirs') && names[side].title !== side
      ? names[side].title
      : word;
  });
}

function aboutName(
  { ours, theirs, sharedName }: Renaming,
  reason: string,
  merge: Merge,
  redactor: Redactor,
): Omit<Conflict, 'key'> {
  const part = (ours ?? theirs)?.to;
  const id = merge.first.ours.job?.steps.find(({ name }) => name === part?.name)?.id;
  const values = merge.renamings
    .filter((each) => (sharedName ? each.sharedName === sharedName : each.ours === ours))
    .map((each) => ({
      label: 'Name',
      base: each.onlyIn ? '(none)' : (each.ours?.from.name ?? ''),
      ours: each.ours?.to.name ?? '',
      theirs: each.theirs?.to.name ?? '',
    }));
  const subject =
    sharedName || !part
      ? `The name ${quoted(sharedName ?? '')}`
      : capitalized(titleOf(part, redactor));
  return { id, message: `${subject}: ${reason}.`, values };
}

function differencesOf(
  { versions: { ours, theirs } }: Merge,
  redactor: Redactor,
): Conflict['values'] {
  const [own, other] = [diffJob(theirs, ours, redactor), diffJob(ours, theirs, redactor)].map(
    ({ changes }) => {
      const lines = changes
        .filter(({ kind }) => !kind.endsWith('-removed'))
        .map(({ message }) => message);
      const rest = lines.length - MAX_VALUES;
      return [
        ...lines.slice(0, MAX_VALUES),
        ...(rest > 0 ? [`… and ${counted(rest, 'more change')}`] : []),
      ].join('\n');
    },
  );
  return [
    {
      label: 'Against the other side',
      base: '(none)',
      ours: own || '(nothing more)',
      theirs: other || '(nothing more)',
    },
  ];
}
