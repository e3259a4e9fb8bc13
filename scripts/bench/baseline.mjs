// What the benchmark compares with: plain fast-xml-parser on the files listed on standard input.
import { readFileSync } from 'node:fs';
import { XMLParser } from 'fast-xml-parser';

for (const file of readFileSync(0, 'utf8').split('\n')) {
  try {
    new XMLParser({ ignoreAttributes: false }).parse(readFileSync(file, 'utf8'));
  } catch {
    // It fails on some damaged files, which have still taken their time.
  }
}
