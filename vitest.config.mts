import { defineConfig } from 'vitest/config';

const project = (name: string, timeout: number, options = {}) => ({
  test: {
    name,
    include: [`test/${name}/**/*.test.ts`],
    testTimeout: timeout,
    hookTimeout: 600_000,
    chaiConfig: { truncateThreshold: 400 },
    expect: { poll: { timeout: 15_000 } },
    ...options,
  },
});

export default defineConfig({
  test: {
    projects: [
      project('unit', 60_000),
      project('corpus', 600_000),
      project('install', 600_000),
      project('e2e', 120_000, { fileParallelism: false }),
    ],
  },
});
