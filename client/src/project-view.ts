import {
  commands,
  Disposable,
  EventEmitter,
  ThemeIcon,
  type TreeDataProvider,
  TreeItem,
  TreeItemCollapsibleState,
  Uri,
  window,
  workspace,
} from 'vscode';
import type { TreeItem as Item } from '../../server/src/protocol/views';
import type { LanguageServer } from './language-server';

interface Node extends Item {
  /** The keys that lead to it, its own included. */
  readonly keys: string[];
}

const ICONS: Readonly<Record<Item['kind'], string | undefined>> = {
  section: undefined,
  job: 'type-hierarchy-sub',
  subjob: 'arrow-swap',
  recursion: 'sync',
  unresolved: 'question',
  connection: 'database',
  variable: 'symbol-variable',
  file: 'file',
  table: 'table',
  queue: 'inbox',
  endpoint: 'globe',
  procedure: 'symbol-method',
};

/** The "ETL Project" view in the explorer. */
export class ProjectView implements TreeDataProvider<Node>, Disposable {
  private readonly changed = new EventEmitter<undefined>();
  private readonly subscription: Disposable;
  readonly onDidChangeTreeData = this.changed.event;

  constructor(private readonly server: LanguageServer) {
    this.subscription = Disposable.from(
      this.changed,
      window.createTreeView('etlLens.project', { treeDataProvider: this, showCollapseAll: true }),
      server.onDidChangeProject(async () => {
        const { length } = await this.getChildren();
        await commands.executeCommand('setContext', 'etlLens.hasJobs', length > 0);
        this.changed.fire(undefined);
      }),
    );
  }

  dispose(): void {
    this.subscription.dispose();
  }

  async getChildren(parent?: Node): Promise<Node[]> {
    const keys = parent?.keys ?? [];
    const items = await this.server.askProject('etlLens/projectTree', { keys });
    return (items ?? []).map((item) => ({ ...item, keys: [...keys, item.key] }));
  }

  getTreeItem({ keys, label, description, kind, hasChildren, target }: Node): TreeItem {
    const { None, Collapsed, Expanded } = TreeItemCollapsibleState;
    const isFirstSection = keys.length === 1 && keys[0] === 'jobs';
    const item = new TreeItem(label, isFirstSection ? Expanded : hasChildren ? Collapsed : None);
    const icon = ICONS[kind];
    return Object.assign(item, {
      id: JSON.stringify(keys),
      description,
      iconPath: icon && new ThemeIcon(icon),
      contextValue: keys.length === 2 && keys[0] === 'data' ? 'data' : target?.job && 'job',
      tooltip: target && workspace.asRelativePath(target.path),
      command: target && {
        title: 'Open',
        command: 'vscode.open',
        arguments: [
          Uri.file(target.path),
          { selection: this.server.convert.asRange(target.range) },
        ],
      },
    });
  }
}
