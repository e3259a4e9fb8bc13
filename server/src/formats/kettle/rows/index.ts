// What each type does to rows and data, by family. It adds to the entries of ../catalogue.
import type { Catalogue } from '../catalogue/step-type';
import { CALLS } from './calls';
import { COMPUTING } from './computing';
import { DATABASE_ENTRIES, DATABASES } from './databases';
import { FILES } from './files';
import { MORE_STEPS } from './more-steps';
import { RESHAPING } from './reshaping';

export const STEP_ROWS: Catalogue = {
  ...CALLS,
  ...COMPUTING,
  ...DATABASES,
  ...FILES,
  ...MORE_STEPS,
  ...RESHAPING,
};

export const ENTRY_DATA: Catalogue = DATABASE_ENTRIES;
