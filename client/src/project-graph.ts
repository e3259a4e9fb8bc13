import { Uri, ViewColumn, type WebviewPanel, window, workspace } from 'vscode';
import type { Card, GraphResult, Target } from '../../server/src/features/views';
import { GraphView, type JobOpener, type Stop } from './graph-view';
import type { LanguageServer } from './language-server';

/** Keeps one panel for the whole project, and one for each job that is looked at by itself. */
export class ProjectGraph {
  private readonly panels = new Map<string | undefined, WebviewPanel>();

  constructor(
    private readonly extensionUri: Uri,
    private readonly server: LanguageServer,
    private readonly opener: JobOpener,
  ) {}

  show(focus: string | undefined): void {
    const known = this.panels.get(focus);
    if (known) return known.reveal();
    const title = focus ? `Calls around ${focus.split(/[/\\]/).at(-1)}` : 'Project Graph';
    const panel = window.createWebviewPanel('etlLens.projectGraph', title, ViewColumn.Active, {
      retainContextWhenHidden: true,
    });
    this.panels.set(focus, panel);
    panel.onDidDispose(() => this.panels.delete(focus));
    new ProjectPanel(
      focus,
      () => this.show(focus),
      this.extensionUri,
      panel,
      this.server,
      this.opener,
    );
  }
}

class ProjectPanel extends GraphView {
  constructor(
    private readonly focus: string | undefined,
    private readonly reopen: () => void,
    ...view: ConstructorParameters<typeof GraphView>
  ) {
    super(...view);
  }

  protected graph(): Promise<GraphResult | null> {
    return this.server.askProject('etlLens/projectGraph', { focus: this.focus });
  }

  protected card(id: string | undefined): Promise<Card | null> {
    return this.server.askProject('etlLens/projectCard', { id });
  }

  protected async reveal(id: string | undefined): Promise<void> {
    const [target] = id ? await this.jobsBehind(id) : [];
    if (target) await this.showText(target);
  }

  protected async jobsBehind(id: string): Promise<readonly Target[]> {
    const target = await this.server.askProject('etlLens/projectJob', { id });
    return target ? [target] : [];
  }

  protected bookmark(): Stop['show'] {
    return () => Promise.resolve(this.reopen());
  }

  protected exportUri(): Uri | undefined {
    const folder = workspace.workspaceFolders?.[0]?.uri;
    return folder && Uri.joinPath(folder, 'project-graph');
  }
}
