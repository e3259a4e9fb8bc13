// Each is far above real use. Past it the product refuses, where it might otherwise run out of memory.

/** Real jobs reach 5 MB, and an export holds dozens of smaller ones. */
export const MAX_FILE_BYTES = 50_000_000;
export const TOO_LARGE = `The file is larger than ${MAX_FILE_BYTES / 1e6} MB, the most that ETL Lens reads.`;
