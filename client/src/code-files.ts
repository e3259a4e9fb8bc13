// Shows a query or script from a job as a file of its own, and writes it back into the job.
import { createHash } from 'node:crypto';
import {
  commands,
  Disposable,
  EventEmitter,
  type FileChangeEvent,
  FileChangeType,
  FilePermission,
  type FileRenameEvent,
  type FileStat,
  FileSystemError,
  type FileSystemProvider,
  FileType,
  type Memento,
  type TextDocument,
  Uri,
  ViewColumn,
  window,
  workspace,
  WorkspaceEdit,
} from 'vscode';
import type { CodeAddress, CodeTrace, ResultOf } from '../../server/src/protocol/requests';
import { adoptIfExport } from './job-documents';
import type { LanguageServer } from './language-server';
import { ask, fileNameOf, inert } from './messages';
import { movedUri } from './moves';

export const CODE_SCHEME = 'etl-lens-code';

const EXTENSIONS = { sql: 'sql', javascript: 'js', java: 'java', shell: 'sh', text: 'txt' };

/** A URI with this fragment is the job's side of a comparison. */
const IN_JOB = 'in-job';

/** Save All saves the job beside its tabs, which must not ask about it meanwhile. */
const SAVE_ALL_MS = 400;

type Address = [job: string, key: string, lastSeen?: CodeTrace];

export class CodeFiles implements FileSystemProvider, Disposable {
  private readonly changed = new EventEmitter<FileChangeEvent[]>();
  private readonly subscription: Disposable;
  private readonly lastRead = new Map<string, string>();
  private readonly revisions = new Map<string, number>();
  /** Each save changes the job, so the next must wait to see that. */
  private saving: Promise<unknown> = Promise.resolve();
  readonly onDidChangeFile = this.changed.event;

  /** `memory` keeps where each tab's code is and what it started from, so both outlive a restart. */
  constructor(
    private readonly server: LanguageServer,
    private readonly memory: Memento,
  ) {
    this.subscription = Disposable.from(
      this.changed,
      workspace.onDidOpenTextDocument((document) => this.noteIfLoaded(document)),
      workspace.onDidRenameFiles(({ files }) => this.followMoves(files)),
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        this.noteIfLoaded(document);
        if (contentChanges.length > 0) this.reloadTabsOf(document);
      }),
    );
  }

  dispose(): void {
    this.subscription.dispose();
  }

  async open({ uri, key, title, language }: CodeAddress): Promise<void> {
    const safe = (name: string): string => name.replace(/[/\\]/g, '_');
    const path = `/${safe(Uri.parse(uri).path.split('/').at(-1) ?? '')}/${safe(title)}.${EXTENSIONS[language]}`;
    // Messages quote the whole URI, so it only holds a short id.
    const isFor = (id: string): boolean => {
      const address = this.memory.get<Address>(`address ${id}`);
      return address?.[0] === uri && address[1] === key;
    };
    const tabs = workspace.textDocuments.filter(
      ({ uri: tab }) => tab.scheme === CODE_SCHEME && !tab.fragment,
    );
    // A tab with unsaved work is not reloaded, so it may not have heard of a rename of its step.
    for (const tab of tabs.filter(({ isDirty }) => isDirty))
      await this.ask(tab.uri).catch(() => undefined);
    const open = tabs.find(({ uri: tab }) => isFor(tab.query));
    if (open)
      return void (await window.showTextDocument(open, {
        viewColumn: ViewColumn.Beside,
        preview: false,
      }));
    // Another tab may have had this id before its step was renamed.
    const taken = workspace.textDocuments.map(({ uri: tab }) => tab.query);
    let query = digest(uri + key).slice(0, 10);
    while (taken.includes(query)) query = digest(query).slice(0, 10);
    await this.memory.update(`address ${query}`, [uri, key]);
    const code = Uri.from({ scheme: CODE_SCHEME, path, query });
    this.reload(code);
    await window.showTextDocument(code, { viewColumn: ViewColumn.Beside, preview: false });
  }

  /** It only changes when a tab should reload. Conflicts are found by content, in `writeFile`. */
  stat(uri: Uri): FileStat {
    const isReadOnly =
      uri.fragment === IN_JOB ||
      workspace.fs.isWritableFileSystem(this.addressOf(uri).job.scheme) === false;
    const mtime = this.revisions.get(uri.toString()) ?? 1;
    return {
      type: FileType.File,
      ctime: 0,
      mtime,
      size: 0,
      permissions: isReadOnly ? FilePermission.Readonly : undefined,
    };
  }

  async readFile(uri: Uri): Promise<Uint8Array> {
    const { text } = await this.ask(uri);
    this.lastRead.set(uri.toString(), text);
    return Buffer.from(text);
  }

  writeFile(uri: Uri, content: Uint8Array): Promise<void> {
    const text = new TextDecoder().decode(content).replace(/\r\n?/g, '\n');
    const saved = this.saving.then(() => this.save(uri, text));
    this.saving = saved.catch(() => undefined);
    return saved;
  }

  private async save(uri: Uri, text: string): Promise<void> {
    await this.agreeToSaveJob(uri);
    const { job, version, text: current, edits, warning } = await this.ask(uri, text);
    if (edits.length > 0) {
      if (digest(current) !== this.memory.get(`base ${uri.query}`)) {
        void this.offerChoice(uri, current);
        throw new Error(
          `This code has changed in ${nameOf(job)} since you opened it. Both versions are kept.`,
        );
      }
      if (warning && !(await window.showWarningMessage(warning, { modal: true }, 'Save Anyway')))
        throw new Error(warning);
      const edit = new WorkspaceEdit();
      edit.set(job.uri, await this.server.convert.asTextEdits(edits));
      if (job.version !== version || !(await workspace.applyEdit(edit)))
        throw new Error(`${nameOf(job)} could not be changed. Save again.`);
    }
    await this.memory.update(`base ${uri.query}`, digest(text));
    // The code is found again by its text, which is new.
    await this.ask(uri);
    if (job.isDirty && !job.isUntitled && !(await job.save()))
      throw new Error(`The code is in ${nameOf(job)}, but that could not be saved.`);
  }

  /** The code only reaches the disk with the whole job. */
  private async agreeToSaveJob(uri: Uri): Promise<void> {
    const job = await workspace.openTextDocument(this.addressOf(uri).job);
    const savesItself = workspace.getConfiguration('files', job).get('autoSave') !== 'off';
    if (!job.isDirty || job.isUntitled || savesItself) return;
    await new Promise((resolve) => setTimeout(resolve, SAVE_ALL_MS));
    const question = `Save ${nameOf(job)} too?\n\nThis code is a part of that job, which has other unsaved edits.`;
    if (job.isDirty && !(await ask(question, ['Save Both'])))
      throw new Error(`It can only be saved together with ${nameOf(job)}.`);
  }

  private followMoves(files: FileRenameEvent['files']): void {
    for (const name of this.memory.keys().filter((each) => each.startsWith('address '))) {
      const [job, ...rest] = this.memory.get(name) as Address;
      const moved = movedUri(Uri.parse(job), files).toString();
      if (moved !== job) void this.memory.update(name, [moved, ...rest]);
    }
  }

  watch(): Disposable {
    return Disposable.from();
  }

  readDirectory(): [] {
    return [];
  }

  createDirectory = refuse;
  delete = refuse;
  rename = refuse;

  addressOf(uri: Uri): { job: Uri; key: string; lastSeen?: CodeTrace } {
    const [job, key, lastSeen] = this.memory.get<Address>(`address ${uri.query}`) ?? [];
    if (!job || !key) throw FileSystemError.FileNotFound(uri);
    return { job: Uri.parse(job), key, lastSeen };
  }

  private async ask(
    uri: Uri,
    text?: string,
  ): Promise<
    NonNullable<ResultOf<'etlLens/code'>> & { text: string; job: TextDocument; version: number }
  > {
    const address = this.addressOf(uri);
    const job = await workspace.openTextDocument(address.job);
    await adoptIfExport(job);
    const { version } = job;
    const result = await this.server.request('etlLens/code', job, {
      key: address.key,
      lastSeen: address.lastSeen,
      text,
    });
    if (!result)
      throw new Error(
        `This code is no longer found in ${nameOf(job)}: its step was removed, or the file is damaged.`,
      );
    const { key, trace, text: code } = result.block;
    await this.memory.update(`address ${uri.query}`, [
      job.uri.toString(),
      key,
      trace,
    ] satisfies Address);
    return { ...result, text: code, job, version };
  }

  private async offerChoice(uri: Uri, current: string): Promise<void> {
    const choice = await window.showWarningMessage(
      inert(`${fileNameOf(uri)} has changed in the job since you opened it.`),
      'Compare',
      'Overwrite',
    );
    if (choice === 'Compare') {
      const inJob = uri.with({ fragment: IN_JOB });
      this.reload(inJob);
      await commands.executeCommand('vscode.diff', inJob, uri, 'In the job ↔ Your version');
    } else if (choice === 'Overwrite') {
      await this.memory.update(`base ${uri.query}`, digest(current));
      await workspace.save(uri);
    }
  }

  /** A tab that shows just what was read from the job starts from that. */
  private noteIfLoaded(document: TextDocument): void {
    const { uri } = document;
    if (uri.scheme !== CODE_SCHEME || uri.fragment) return;
    const text = document.getText().replaceAll('\r\n', '\n');
    if (text === this.lastRead.get(uri.toString()))
      void this.memory.update(`base ${uri.query}`, digest(text));
  }

  private reloadTabsOf(job: TextDocument): void {
    for (const { uri } of workspace.textDocuments)
      if (uri.scheme === CODE_SCHEME && this.addressOf(uri).job.toString() === job.uri.toString())
        this.reload(uri);
  }

  /** VS Code leaves a tab with unsaved work alone. */
  private reload(uri: Uri): void {
    this.revisions.set(uri.toString(), Date.now());
    this.changed.fire([{ type: FileChangeType.Changed, uri }]);
  }
}

function nameOf({ uri }: TextDocument): string {
  return inert(workspace.asRelativePath(uri));
}

function digest(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}

function refuse(): never {
  throw FileSystemError.NoPermissions('This code is part of a job.');
}
