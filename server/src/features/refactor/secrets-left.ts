// Finds the secrets that are no setting of their own, and so stay when the passwords are moved.
import type { Place } from '../../formats/format';
import type { Staying } from '../../model/job';
import { secretsIn } from '../../secrets/shapes';
import { isHarmless } from '../../secrets/values';
import { uniqueBy } from '../../text/collections';
import { linesOf, rangeIn } from '../../text/lines';
import { touches } from '../../text/span';
import { quoted } from '../../text/wording';
import { readDocument, viewsOf } from '../../workspace/files/document';
import { type Redactor } from '../../secrets/gate';
import { secrecyOf } from '../../secrets/settings';
import { type Setting } from '../../model/content';
import { isSecretName } from '../../secrets/names';

/** In other files, such as data and documentation, only the values that are known count. */
const CONFIGURATION = /\.(?:properties|xml|kdb|item|json|ya?ml|ini|conf|cfg|env|sh|bat|cmd|ps1)$/i;

const IN_TEXT: Staying = {
  reason: 'it is part of a longer text, or of a setting that is not known to take a variable',
  advice: 'Put a variable in its place by hand.',
};
const IN_OTHER_FILE: Staying = {
  reason: 'this is no Kettle job or connection',
  advice: 'Take it out by hand, or keep the file out of Git.',
};

/** One for each line. `values` are secrets wherever they stand. */
export function secretsLeftIn(
  text: string,
  place: Place,
  values: readonly string[],
  redactor: Redactor,
): ({ line: number; holder: string } & Staying)[] {
  if (text.includes('\0')) return [];
  const views = /^\s*</.test(text) ? viewsOf(readDocument(text, place)) : [];
  const jobs = views.flatMap(({ job }) => job ?? []);
  const inSettings = views.flatMap(({ job, format, xml }) => {
    const parts = (xml.root && job && format?.contentOf(xml.root, job, place).parts) || [];
    return [
      ...(job?.passwords.map(({ span }) => span.start) ?? []),
      ...parts.flatMap(({ step, body }) => (step ? maskedIn([body], redactor) : [])),
    ];
  });
  const isInSetting = (start: number): boolean =>
    jobs.some(({ passwords }) => passwords.some(({ span }) => touches(span, start)));
  const inJobs = jobs.flatMap((job) =>
    job.clues().stored.flatMap((secret) => {
      const starts = offsetsOf(secret, text);
      // One that is written with escapes is somewhere in the job.
      if (starts.length === 0) return job.passwords.length > 0 ? [] : job.span.start;
      const inSteps = starts.filter((start) => job.steps.some(({ span }) => touches(span, start)));
      return starts.some(isInSetting) ? [] : (inSteps[0] ?? starts[0] ?? []);
    }),
  );
  const byShape =
    jobs.length === 0 && CONFIGURATION.test(place.path ?? '')
      ? secretsIn(text).flatMap(({ start, end }) =>
          isHarmless(text.slice(start, end)) ? [] : start,
        )
      : [];
  const lines = linesOf(text);
  const found = [...inJobs, ...byShape, ...values.flatMap((value) => offsetsOf(value, text))]
    .filter((start) => !isInSetting(start))
    .concat(inSettings)
    .sort((a, b) => a - b)
    .map((start) => {
      const job = jobs.find(({ span }) => touches(span, start));
      const step = job?.steps.find(({ span }) => touches(span, start));
      return {
        line: rangeIn(lines, { start, end: start }).start.line + 1,
        holder: step ? `${job?.terms.step} ${quoted(step.name)}` : 'the file',
        ...(job ? IN_TEXT : IN_OTHER_FILE),
      };
    });
  return uniqueBy(found, ({ line }) => line);
}

/** Such as a constant, or a cell of a grid, in a field that is named "password". */
function maskedIn(trail: readonly Setting[], redactor: Redactor): number[] {
  const { name, value, span, children, column } = trail.at(-1) as Setting;
  const isSecret =
    (column !== undefined || /value$|nullif/i.test(name)) &&
    /\w{4}/.test(value) &&
    !isHarmless(value) &&
    !isSecretName(value) &&
    [name, ...(trail.at(-2)?.children ?? []).map((cell) => cell.value)].some(isSecretName) &&
    secrecyOf(trail, redactor) === 'whole';
  return isSecret
    ? [span.start]
    : children.flatMap((child) => maskedIn([...trail, child], redactor));
}

function offsetsOf(part: string, text: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(part); part && at >= 0; at = text.indexOf(part, at + part.length))
    offsets.push(at);
  return offsets;
}
