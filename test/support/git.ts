import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { CLI } from './cli';

/** Runs Git without the settings of whoever runs the tests. */
export function git(folder, ...command) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.org'];
  const env = { ...process.env, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1' };
  return execFileSync('git', [...identity, ...command], {
    cwd: folder,
    env,
    encoding: 'utf8',
    stdio: 'pipe',
  });
}

export function commitAll(folder, message = 'Save') {
  git(folder, 'init', '--quiet', '--initial-branch=main');
  git(folder, 'add', '--all');
  git(folder, 'commit', '--quiet', '--message', message);
}

/** Runs the set-up lines of the manual, with this build in place of an installed one. */
export function setUpDiffDriver(folder) {
  const [, script] = /```sh\n([^`]*\.gitattributes[^`]*)```/.exec(
    readFileSync('docs/diff.md', 'utf8'),
  );
  const built = script.replace(/etl-lens (?=git-)/g, `'${process.execPath}' '${CLI}' `);
  execFileSync('sh', ['-ec', built], { cwd: folder });
}
