import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

const project = (name: string, timeout: number, options = {}) => ({
  test: {
    name,
    include: [`test/${name}/**/*.test.ts`],
    env: { ETL_LENS_CACHE: resolve('.cache/results') },
    testTimeout: timeout,
    hookTimeout: 600_000,
    chaiConfig: { truncateThreshold: 400 },
    expect: { poll: { timeout: 15_000 } },
    ...options,
  },
});

export default defineConfig({
  test: {
    // The main process only waits, so it needs no core of its own.
    maxWorkers: availableParallelism(),
    projects: [
      project('unit', 60_000),
      project('corpus', 600_000),
      project('install', 600_000),
      project('e2e', 120_000),
    ],
  },
});
