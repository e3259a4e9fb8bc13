import { Uri, ViewColumn, type WebviewPanel, window, workspace } from 'vscode';
import type { Card, GraphResult, Target } from '../../server/src/features/views';
import type { ProjectRequests } from '../../server/src/lsp/requests';
import { GraphView, type JobOpener, type Stop } from './graph-view';
import type { LanguageServer } from './language-server';

type Subject = ProjectRequests['etlLens/projectGraph']['params'];

const TITLES = { calls: 'Project Graph', data: 'Data Graph' };

/** Keeps one panel for each graph of the whole project, and for each part that is looked at by itself. */
export class ProjectGraph {
  private readonly panels = new Map<string, WebviewPanel>();

  constructor(
    private readonly extensionUri: Uri,
    private readonly server: LanguageServer,
    private readonly opener: JobOpener,
  ) {}

  show(subject: Subject): void {
    const { of, focus } = subject;
    const key = JSON.stringify([of, focus]);
    const known = this.panels.get(key);
    if (known) return known.reveal();
    const title = focus ? `Calls around ${focus.split(/[/\\]/).at(-1)}` : TITLES[of];
    const panel = window.createWebviewPanel('etlLens.projectGraph', title, ViewColumn.Active, {
      retainContextWhenHidden: true,
    });
    this.panels.set(key, panel);
    panel.onDidDispose(() => this.panels.delete(key));
    new ProjectPanel(
      subject,
      () => this.show(subject),
      this.extensionUri,
      panel,
      this.server,
      this.opener,
    );
  }
}

class ProjectPanel extends GraphView {
  constructor(
    private readonly subject: Subject,
    private readonly reopen: () => void,
    ...view: ConstructorParameters<typeof GraphView>
  ) {
    super(...view);
  }

  protected graph(): Promise<GraphResult | null> {
    return this.server.askProject('etlLens/projectGraph', this.subject);
  }

  protected override card(id: string | undefined): Promise<Card | null> {
    return this.server.askProject('etlLens/projectCard', { id });
  }

  protected async reveal(id: string | undefined): Promise<void> {
    const [target] = id ? await this.jobsBehind(id) : [];
    if (target) await this.showText(target);
  }

  protected override async jobsBehind(id: string): Promise<readonly Target[]> {
    const target = await this.server.askProject('etlLens/projectJob', { id });
    return target ? [target] : [];
  }

  protected bookmark(): Stop['show'] {
    return () => Promise.resolve(this.reopen());
  }

  protected exportUri(): Uri | undefined {
    const folder = workspace.workspaceFolders?.[0]?.uri;
    return (
      folder && Uri.joinPath(folder, this.subject.of === 'data' ? 'data-graph' : 'project-graph')
    );
  }
}
