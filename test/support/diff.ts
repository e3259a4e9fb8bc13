import { diffFile } from '../../server/src/features/diff/file-diff';
import { readVersion, redactorFor } from '../../server/src/features/diff/sides';
import { indexed, memoryHost } from './core';

/** Either text may be undefined. `files` are the rest of the project. */
export function compare(old, now, files = {}) {
  const name =
    (old ?? now).includes('xmi:') || /<\w*:?ProcessType/.test(old ?? now)
      ? 'test_0.1.item'
      : 'test.ktr';
  const project = indexed(memoryHost(files));
  const [before, after] = [old, now].map((content) =>
    content === undefined ? undefined : readVersion({ content }, `/project/${name}`, project.files),
  );
  const redactor = redactorFor([before, after], project);
  const results = diffFile(before, after, project, redactor);
  return {
    before,
    after,
    project,
    redactor,
    changes: redactor.show(results.flatMap(({ changes }) => changes)),
    consequences: redactor.show(results.flatMap(({ consequences }) => consequences)),
  };
}
