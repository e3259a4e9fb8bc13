// The commands that show a job's changes: they find out which two versions the user means.
import {
  type QuickPickItem,
  QuickPickItemKind,
  TabInputTextDiff,
  Uri,
  ViewColumn,
  type WebviewPanel,
  type WebviewPanelSerializer,
  window,
  workspace,
} from 'vscode';
import { ChangesPanel, type Comparison, type Versions } from './changes-panel';
import { type GitAccess, gitAround, uriInCommit } from './git';
import { activeJobUri } from './graph-editor';
import type { JobOpener } from './graph-view';
import type { LanguageServer } from './language-server';
import { fileNameOf, plainLabel, showFailure } from './messages';

export const CHANGES_VIEW_TYPE = 'etlLens.jobChanges';

const MAX_COMMITS = 50;

type Choice = QuickPickItem & { readonly ref?: string; readonly commit?: string };

export class JobChanges implements WebviewPanelSerializer<{ memory?: Versions }> {
  private readonly panels = new Map<string, WebviewPanel>();

  constructor(
    private readonly extensionUri: Uri,
    private readonly server: LanguageServer,
    private readonly opener: JobOpener,
  ) {}

  /** Against HEAD, unless a diff editor or a selection of two files says otherwise. */
  showUsual(clicked: unknown, selection: unknown): Promise<void> {
    return this.show(clicked, async (uri) => {
      if (
        Array.isArray(selection) &&
        selection.length === 2 &&
        selection.every((each) => each instanceof Uri)
      )
        return betweenFiles(...(selection as [Uri, Uri]));
      const input = window.tabGroups.activeTabGroup.activeTab?.input;
      const isFromEditor =
        !Array.isArray(selection) && (clicked === undefined || clicked instanceof Uri);
      if (isFromEditor && input instanceof TabInputTextDiff && input.modified.path === uri.path)
        return betweenFiles(input.original, input.modified);
      const git = await gitAround(uri, this.server);
      return git ? againstCommit(git, uri, 'HEAD') : choose(uri, git);
    });
  }

  showChosen(clicked: unknown): Promise<void> {
    return this.show(clicked, async (uri) => choose(uri, await gitAround(uri, this.server)));
  }

  private async show(
    clicked: unknown,
    find: (uri: Uri) => Promise<Comparison | undefined>,
  ): Promise<void> {
    const uri =
      clicked instanceof Uri
        ? clicked
        : ((clicked as { resourceUri?: Uri } | undefined)?.resourceUri ?? activeJobUri());
    if (!uri || !/\.(?:ktr|kjb|item|kdb|xml)$/i.test(uri.path))
      return void window.showInformationMessage(
        'Choose a .ktr, .kjb or .item file to see its changes.',
      );
    const comparison = await find(uri).catch(showFailure);
    if (!comparison) return;
    const known = this.panels.get(JSON.stringify(comparison.versions));
    if (known) return known.reveal();
    const panel = window.createWebviewPanel(
      CHANGES_VIEW_TYPE,
      comparison.title,
      ViewColumn.Active,
      {
        retainContextWhenHidden: true,
      },
    );
    this.fill(panel, comparison);
  }

  async deserializeWebviewPanel(panel: WebviewPanel, state?: { memory?: Versions }): Promise<void> {
    const comparison =
      state?.memory && (await comparisonOf(state.memory, this.server).catch(showFailure));
    if (comparison) this.fill(panel, comparison);
    else panel.dispose();
  }

  private fill(panel: WebviewPanel, comparison: Comparison): void {
    const key = JSON.stringify(comparison.versions);
    this.panels.set(key, panel);
    panel.onDidDispose(() => this.panels.delete(key));
    new ChangesPanel(comparison, this.extensionUri, panel, this.server, this.opener);
  }
}

async function comparisonOf(
  versions: Versions,
  server: LanguageServer,
): Promise<Comparison | undefined> {
  const now = Uri.parse(versions.now);
  if ('old' in versions) return betweenFiles(Uri.parse(versions.old), now);
  const git = await gitAround(now, server);
  return (
    git &&
    ('ref' in versions
      ? againstCommit(git, now, versions.ref)
      : ofCommit(git, now, versions.commit))
  );
}

function betweenFiles(old: Uri, now: Uri): Comparison {
  const names = [...new Set([old, now].map(fileNameOf))];
  return {
    versions: { now: now.toString(), old: old.toString() },
    title: `Changes: ${names.join(' → ')}`,
    now,
    old: () => Promise.resolve(old),
  };
}

async function againstCommit(git: GitAccess, uri: Uri, ref: string): Promise<Comparison> {
  // An unknown name is refused before a panel opens.
  await uriInCommit(git, uri, ref);
  return {
    versions: { now: uri.toString(), ref },
    title: `Changes: ${fileNameOf(uri)} since ${ref.replace(/^([\da-f]{7})[\da-f]{33,}$/, '$1')}`,
    now: uri,
    old: () => uriInCommit(git, uri, ref),
    onDidChange: git.repository.state.onDidChange,
  };
}

async function ofCommit(git: GitAccess, uri: Uri, commit: string): Promise<Comparison> {
  const [parent] = (await git.repository.getCommit(commit)).parents;
  const old = parent ? await uriInCommit(git, uri, parent, commit) : undefined;
  return {
    versions: { now: uri.toString(), commit },
    title: `Changes: ${fileNameOf(uri)} in ${commit.slice(0, 7)}`,
    now: git.api.toGitUri(uri, commit),
    old: () => Promise.resolve(old),
  };
}

async function choose(uri: Uri, git: GitAccess | undefined): Promise<Comparison | undefined> {
  const otherFile: Choice = { label: '$(file) Another file…' };
  const typed: Choice = { label: '$(edit) Type a commit, branch or tag…' };
  const title = `Compare ${fileNameOf(uri)} with`;
  const choice = git
    ? await window.showQuickPick(choicesIn(git, uri, [otherFile, typed]), {
        title,
        matchOnDescription: true,
      })
    : otherFile;
  if (choice === otherFile) {
    const [other] =
      (await window.showOpenDialog({
        title,
        defaultUri: workspace.getWorkspaceFolder(uri) && Uri.joinPath(uri, '..'),
      })) ?? [];
    return other && betweenFiles(other, uri);
  }
  if (git && choice?.commit) return ofCommit(git, uri, choice.commit);
  const ref =
    choice === typed
      ? (await window.showInputBox({ title, placeHolder: 'HEAD~3' }))?.trim()
      : choice?.ref;
  if (ref?.startsWith('-')) throw new Error(`"${ref}" is not a revision.`);
  return git && ref ? againstCommit(git, uri, ref) : undefined;
}

async function choicesIn({ repository }: GitAccess, uri: Uri, first: Choice[]): Promise<Choice[]> {
  const [refs, commits] = await Promise.all([
    repository.getRefs({ sort: 'committerdate' }),
    repository.log({ path: uri.fsPath, maxEntries: MAX_COMMITS }).catch(() => []),
  ]);
  return [
    { label: 'HEAD', ref: 'HEAD' },
    ...first,
    { label: 'What a commit changed', kind: QuickPickItemKind.Separator },
    ...commits.map(({ hash, message, authorName, authorDate }) => ({
      label: plainLabel(message.split('\n')[0] ?? ''),
      description: plainLabel(
        [hash.slice(0, 7), authorName, authorDate?.toLocaleDateString()]
          .filter(Boolean)
          .join(' · '),
      ),
      commit: hash,
    })),
    { label: 'Branches and tags', kind: QuickPickItemKind.Separator },
    ...refs.flatMap(({ name, commit }) =>
      name ? { label: plainLabel(name), description: commit?.slice(0, 7), ref: name } : [],
    ),
  ];
}
