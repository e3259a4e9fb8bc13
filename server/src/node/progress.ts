/** The command line sets this. Work is over when `done` has reached `total`. */
export const progress: { show?: (activity: string, done: number, total: number) => void } = {};
