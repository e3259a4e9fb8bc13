import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import ts from 'typescript';

/** Writes the types of the entry and of all that they mention. Each file is read alone, which is quick. */
export function writeDeclarations(entry: string, folder: string): void {
  const files = new Set([join(entry)]);
  for (const file of files) {
    const { outputText, diagnostics: [fault] = [] } = ts.transpileDeclaration(
      readFileSync(file, 'utf8'),
      { fileName: file, reportDiagnostics: true },
    );
    if (fault)
      throw new Error(`${file}: ${ts.flattenDiagnosticMessageText(fault.messageText, '\n')}`);
    const target = join(folder, relative(dirname(entry), file)).replace(/\.ts$/, '.d.ts');
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, outputText);
    for (const { fileName } of ts.preProcessFile(outputText).importedFiles)
      files.add(join(dirname(file), `${fileName}.ts`));
  }
}
