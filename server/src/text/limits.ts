// Each is far above real use. Past it the product refuses, where it might otherwise run out of memory.

/** Real jobs reach 5 MB, and an export holds dozens of smaller ones. */
export const MAX_FILE_BYTES = 50_000_000;
export const TOO_LARGE = `The file is larger than ${MAX_FILE_BYTES / 1e6} MB, the most that ETL Lens reads.`;

/** Each takes memory, however short it is. */
export const MAX_TAGS = 2_000_000;

/** Of a longer or deeper statement, only the names of tables are picked out. */
export const MAX_SQL = { characters: 300_000, tokens: 30_000, depth: 24, chain: 300 };

/** Summed over the steps of a job that change their row. */
export const MAX_FIELDS_IN_ROWS = 2_000_000;

/** A hop has one stretch for each column of the automatic layout that it passes. */
export const MAX_GRAPH = { nodes: 3000, edges: 6000, stretches: 40_000 };
