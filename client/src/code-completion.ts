// Offers a job's variables in the tabs of its code.
import {
  CompletionItem,
  CompletionItemKind,
  type Disposable,
  languages,
  type Position,
  Range,
  type TextDocument,
  workspace,
} from 'vscode';
import { CODE_SCHEME, type CodeFiles } from './code-files';
import type { LanguageServer } from './language-server';

export function completeInCode(files: CodeFiles, server: LanguageServer): Disposable {
  const provideCompletionItems = async (
    tab: TextDocument,
    position: Position,
  ): Promise<CompletionItem[] | undefined> => {
    const { job, key, lastSeen } = files.addressOf(tab.uri);
    const line = tab.lineAt(position).text;
    const completions = await server.request(
      'etlLens/codeCompletions',
      await workspace.openTextDocument(job),
      {
        key,
        lastSeen,
        before: line.slice(0, position.character),
        after: line.slice(position.character),
      },
    );
    return completions?.map(({ label, detail, closer, replaces }) =>
      Object.assign(new CompletionItem(label, CompletionItemKind.Variable), {
        detail,
        insertText: label + closer,
        range: new Range(position.translate(0, -replaces), position),
      }),
    );
  };
  const selector = { scheme: CODE_SCHEME };
  return languages.registerCompletionItemProvider(selector, { provideCompletionItems }, ...'{."\'');
}
