// Less common steps.
import type { Catalogue } from '../catalogue/step-type';

export const MORE_STEPS: Catalogue = {};
