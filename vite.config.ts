import { configDefaults, defineConfig } from 'vitest/config'

/** These run under `npm run test:long`, and all the others under `npm test`. */
const LONG_TESTS = [
  'tests/package/{install,garbage}.test.ts',
  'tests/browser/{workbench,playing,timeline}.test.ts',
  'tests/src/cli/{main,soak}.test.ts',
  'tests/src/scenarios/{fish,balance,magic-cat,workloads}.test.ts',
  'tests/src/3d/level-from-mesh.test.ts',
  'tests/src/api/lockstep.test.ts',
  'tests/src/debug/generated-games.test.ts',
  'tests/src/levels/bad-files.test.ts',
]

export default defineConfig(({ mode }) => ({
  // Relative addresses, so that the built page works from any sub-path.
  base: './',
  build: { outDir: 'dist-page', chunkSizeWarningLimit: 1500 },
  optimizeDeps: { entries: ['index.html'] },
  test: {
    include: mode === 'long' ? LONG_TESTS : ['tests/**/*.test.ts'],
    exclude: [...configDefaults.exclude, ...(mode === 'quick' ? LONG_TESTS : [])],
    testTimeout: 120_000,
    hookTimeout: 240_000,
    maxWorkers: 2,
    diff: { truncateThreshold: 16 },
    // Tests import the built package by its name, and Node loads it as it would for a user.
    server: { deps: { external: [/\/dist\//] } },
  },
}))
