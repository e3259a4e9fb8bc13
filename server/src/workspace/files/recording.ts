// Notes what a computation asks of the files. Its result holds for as long as the answers do.
import type { Sharing } from '../../model/summary';
import { cached } from '../../text/collections';
import { digestOf } from '../../text/digest';
import type { XmlElement } from '../../xml/element';
import type { Config } from './config';
import type { JobDocument } from './document';
import type { ReadSharedFile } from './shared-file';
import { Workspace } from './workspace';

/** A question, and the answer that it got. */
export type Read = readonly [question: string, answer: string];

/** A search counts by what it finds, so a change in a folder that it only passed spoils nothing. */
const QUESTIONS = {
  bytes: (files: Workspace, path: string) => digestOf(files.host.readFile(path) ?? ''),
  list: (files: Workspace, folder: string) => digestOf(files.list(folder).join('/')),
  config(files: Workspace, folder: string) {
    const config = files.configIn(folder);
    return config && config.path + digestOf(config.text);
  },
  folderWith: (files: Workspace, source: string, flags: string, from: string) =>
    files.folderWith(new RegExp(source, flags), from),
  find: (files: Workspace, path: string, from: string) => files.find(path, from),
  realPath: (files: Workspace, path: string) => files.realPath(path),
  repository: (files: Workspace, folder: string) => files.repositoryOf(folder),
  usualPaths: (files: Workspace, folder: string, sharing: string) =>
    files.usualPaths(folder, JSON.parse(sharing) as Sharing).join('\n'),
};

type Kind = keyof typeof QUESTIONS;

/** Every way to read a file must note its question here. */
export class RecordingWorkspace extends Workspace {
  private readonly answers = new Map<string, string>();
  private readonly readsOfShared = new Map<string, readonly Read[]>();
  private asked: Set<string> | undefined;

  record<Value>(compute: () => Value): [Value, Read[]] {
    const asked = new Set<string>();
    const value = this.noting(asked, compute);
    return [value, [...asked].map((question) => [question, this.answerTo(question)])];
  }

  stillHold(reads: readonly Read[]): boolean {
    return reads.every(([question, answer]) => this.answerTo(question) === answer);
  }

  override forgetFiles(): void {
    super.forgetFiles();
    this.answers.clear();
  }

  override list(folder: string): readonly string[] {
    return this.asking(['list', folder], () => super.list(folder));
  }

  override folderWith(name: RegExp, from: string): string | undefined {
    return this.asking(['folderWith', name.source, name.flags, from], () =>
      super.folderWith(name, from),
    );
  }

  override configIn(folder: string): Config | undefined {
    return this.asking(['config', folder], () => super.configIn(folder));
  }

  override find(path: string, from: string): string | undefined {
    return this.asking(['find', path, from], () => super.find(path, from));
  }

  override realPath(path: string): string {
    return this.asking(['realPath', path], () => super.realPath(path));
  }

  override repositoryOf(folder: string): string | undefined {
    return this.asking(['repository', folder], () => super.repositoryOf(folder));
  }

  override usualPaths(folder: string, sharing: Sharing): readonly string[] {
    return this.asking(['usualPaths', folder, JSON.stringify(sharing)], () =>
      super.usualPaths(folder, sharing),
    );
  }

  override textOf(path: string): string | undefined {
    return this.asking(['bytes', path], () => super.textOf(path));
  }

  override rootOf(path: string): XmlElement | undefined {
    return this.asking(['bytes', path], () => super.rootOf(path));
  }

  override document(path: string): JobDocument | undefined {
    this.note(['bytes', path]);
    return super.document(path);
  }

  override readShared(path: string): ReadSharedFile | undefined {
    const [file, reads] = this.record(() => {
      this.note(['bytes', path]);
      return super.readShared(path);
    });
    this.readsOfShared.set(path, reads);
    this.noteReadsOf(path);
    return file;
  }

  /** It is read only once, but each who asks for it depends on all that it did. */
  override sharedFile(path: string): ReadSharedFile | undefined {
    const file = super.sharedFile(path);
    this.noteReadsOf(path);
    return file;
  }

  private noteReadsOf(sharedPath: string): void {
    for (const [question] of this.readsOfShared.get(sharedPath) ?? []) this.asked?.add(question);
  }

  private asking<Value>(question: readonly [Kind, ...string[]], compute: () => Value): Value {
    this.note(question);
    return this.noting(undefined, compute);
  }

  /** The answer is taken first, so a file that changes meanwhile makes the result look stale. */
  private note(parts: readonly [Kind, ...string[]]): void {
    if (!this.asked) return;
    const question = parts.join('\0');
    this.answerTo(question);
    this.asked.add(question);
  }

  private answerTo(question: string): string {
    return cached(this.answers, question, () => {
      const [kind, first = '', second = '', third = ''] = question.split('\0');
      return (
        this.noting(undefined, () => QUESTIONS[kind as Kind](this, first, second, third)) ?? ''
      );
    });
  }

  private noting<Value>(asked: Set<string> | undefined, compute: () => Value): Value {
    const outer = this.asked;
    this.asked = asked;
    try {
      return compute();
    } finally {
      this.asked = outer;
    }
  }
}
