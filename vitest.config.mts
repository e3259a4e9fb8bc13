import { defineConfig } from 'vitest/config';

const project = (name: string, timeout: number, fileParallelism = true) => ({
  test: {
    name,
    include: [`test/${name}/**/*.test.ts`],
    testTimeout: timeout,
    hookTimeout: 600_000,
    fileParallelism,
    expect: { poll: { timeout: 15_000 } },
  },
});

export default defineConfig({
  test: {
    projects: [project('unit', 60_000), project('corpus', 600_000), project('e2e', 120_000, false)],
  },
});
