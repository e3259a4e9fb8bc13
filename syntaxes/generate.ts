import { writeFileSync } from 'node:fs';
import { grammar } from './grammar';

writeFileSync('syntaxes/kettle.tmLanguage.json', `${JSON.stringify(grammar, undefined, 2)}\n`);
