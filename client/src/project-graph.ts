import {
  Uri,
  ViewColumn,
  type WebviewPanel,
  type WebviewPanelSerializer,
  window,
  workspace,
} from 'vscode';
import type { Card, GraphResult, Target } from '../../server/src/protocol/views';
import { GraphView, type JobOpener, type ProjectSubject, type Stop } from './graph-view';
import type { LanguageServer } from './language-server';

export const PROJECT_VIEW_TYPE = 'etlLens.projectGraph';

const TITLES = { calls: 'Project Graph', data: 'Data Graph' };

/** Keeps one panel for each graph of the whole project, and for each part that is looked at by itself. */
export class ProjectGraph implements WebviewPanelSerializer<{ memory?: ProjectSubject }> {
  private readonly panels = new Map<string, WebviewPanel>();

  constructor(
    private readonly extensionUri: Uri,
    private readonly server: LanguageServer,
    private readonly opener: JobOpener,
  ) {}

  show(subject: ProjectSubject): void {
    const { of, focus } = subject;
    const known = this.panels.get(keyOf(subject));
    if (known) return known.reveal();
    const title =
      focus && of === 'calls' ? `Calls around ${focus.split(/[/\\]/).at(-1)}` : TITLES[of];
    const panel = window.createWebviewPanel(PROJECT_VIEW_TYPE, title, ViewColumn.Active, {
      retainContextWhenHidden: true,
    });
    this.fill(panel, subject);
  }

  deserializeWebviewPanel(panel: WebviewPanel, state?: { memory?: ProjectSubject }): Promise<void> {
    if (state?.memory) this.fill(panel, state.memory);
    else panel.dispose();
    return Promise.resolve();
  }

  private fill(panel: WebviewPanel, subject: ProjectSubject): void {
    const key = keyOf(subject);
    this.panels.set(key, panel);
    panel.onDidDispose(() => this.panels.delete(key));
    new ProjectPanel(subject, this.extensionUri, panel, this.server, this.opener);
  }
}

function keyOf({ of, focus }: ProjectSubject): string {
  return JSON.stringify([of, focus]);
}

class ProjectPanel extends GraphView {
  constructor(
    private readonly subject: ProjectSubject,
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

  protected memory(): ProjectSubject {
    return this.subject;
  }

  protected override place(): Stop['place'] {
    return this.subject;
  }

  protected exportUri(): Uri | undefined {
    const folder = workspace.workspaceFolders?.[0]?.uri;
    return (
      folder && Uri.joinPath(folder, this.subject.of === 'data' ? 'data-graph' : 'project-graph')
    );
  }
}
