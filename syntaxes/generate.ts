import { writeFileSync } from 'node:fs';
import { kettle } from './kettle';
import { talend } from './talend';

for (const [name, grammar] of Object.entries({ kettle, talend })) {
  writeFileSync(`syntaxes/${name}.tmLanguage.json`, `${JSON.stringify(grammar, undefined, 2)}\n`);
}
