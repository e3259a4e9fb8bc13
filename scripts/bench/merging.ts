import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { talendJob, transformation } from './generated';
import { cli, percentile, report, scratchFolder } from './measuring';

const CLASHES = 200;

export async function benchMerging(): Promise<void> {
  console.log(
    `A merge with ${CLASHES} clashes, against a clean one of as many changes on each side`,
  );
  for (const { name, text } of [transformation(800, 45), talendJob(800, 60)]) {
    const folder = scratchFolder();
    /** Gives the value to one setting each of a run of steps. */
    const saved = (value: number, first: number): string => {
      let index = 0;
      const edited = text.replace(
        /(?<=SortRows<.type>\s<sort_size>|"FIELDSEPARATOR" value=")0/g,
        (old) => (index++ >= first && index <= first + CLASHES ? String(value) : old),
      );
      const path = join(folder, `${value}-${first}-${name}`);
      writeFileSync(path, edited);
      return path;
    };
    const [base, ours] = [saved(0, 0), saved(1, 0)];
    const timeWith = (theirs: string): Promise<number> =>
      percentile(50, 3, () => cli('merge', base, ours, theirs, '-o', join(scratchFolder(), name)));
    const clean = await timeWith(saved(2, CLASHES));
    report(`${name}, ${(text.length / 1e6).toFixed(1)} MB`, await timeWith(saved(2, 0)), clean);
  }
}
