import { expect, test } from 'vitest';
import { merged } from '../support/merging';
import { randomFrom } from '../support/resaving';
import { baseLines, DIALECTS, editedLines, objectionsTo } from '../support/text-sides';

const { SEED: seed = '', TRIALS: trials = '600' } = process.env;

test.each(Object.keys(DIALECTS))(
  'of sides made by plain text edits, no clean merge is wrong: %s',
  (name) => {
    const dialect = DIALECTS[name];
    const lines = baseLines(dialect);
    const base = lines.join('\n');
    const random = randomFrom(seed + name);
    const counts = { clean: 0, renumbered: 0 };
    const failures = Array.from({ length: Number(trials) }).flatMap(() => {
      const [ours, theirs] = ['o', 't'].map((side) => editedLines(dialect, lines, random, side));
      const { text, conflicts, notes } = merged(base, ours.text, theirs.text);
      const unexplained = conflicts.filter(({ message }) => message.includes('for certain'));
      if (conflicts.length > 0)
        return text.includes('<<<<<<<') && unexplained.length === 0
          ? []
          : { ours, theirs, conflicts };
      counts.clean++;
      counts.renumbered += Number(notes.length > 0);
      const objections = objectionsTo(dialect, text, base, ours, theirs);
      return objections.length > 0 ? { objections, ours, theirs, text } : [];
    });
    expect(failures.length, JSON.stringify(failures.slice(0, 2))).toBe(0);
    expect(counts.clean).toBeGreaterThan(Number(trials) / 2);
    expect(counts.renumbered).toBeGreaterThan(Number(trials) / 20);
  },
  120_000,
);
