// When a file moves, VS Code opens it anew in its default editor, which turns a graph into text.
import {
  commands,
  Disposable,
  type FileRenameEvent,
  type Tab,
  TabInputText,
  type Uri,
  window,
  workspace,
} from 'vscode';
import { GRAPH_VIEW_TYPE, isGraph } from './graph-editor';
import { movedUri } from './moves';

/** The tabs change around the time of the move's event, in no set order. An undo has no event before it. */
const PATIENCE_MS = 2000;

export function keepGraphsThroughMoves(): Disposable {
  const [closed, moves] = [new Set<Tab>(), new Set<FileRenameEvent['files']>()];
  const keepAWhile = <Item>(recent: Set<Item>, item: Item): void => {
    recent.add(item);
    setTimeout(() => recent.delete(item), PATIENCE_MS);
  };

  const reopen = (): void => {
    for (const tab of closed) {
      const { input, group, isActive } = tab;
      if (!isGraph(input)) continue;
      const uri = movedUri(input.uri, [...moves].flat());
      if (uri === input.uri || !textTabOf(uri, group.tabs)) continue;
      closed.delete(tab);
      const hadText = textTabOf(
        input.uri,
        [...closed].filter((other) => other.group === group),
      );
      const options = {
        viewColumn: group.viewColumn,
        preserveFocus: true,
        preview: false,
        background: !isActive,
      };
      void commands.executeCommand('vscode.openWith', uri, GRAPH_VIEW_TYPE, options).then(() => {
        const stray = textTabOf(uri, group.tabs);
        return stray && !hadText && !stray.isDirty && window.tabGroups.close(stray, true);
      });
    }
  };

  return Disposable.from(
    workspace.onDidRenameFiles(({ files }) => {
      keepAWhile(moves, files);
      reopen();
    }),
    window.tabGroups.onDidChangeTabs((event) => {
      for (const tab of event.closed) keepAWhile(closed, tab);
      reopen();
    }),
  );
}

function textTabOf(uri: Uri, tabs: readonly Tab[]): Tab | undefined {
  return tabs.find(
    ({ input }) => input instanceof TabInputText && input.uri.toString() === uri.toString(),
  );
}
