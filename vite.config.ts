import { defineConfig } from 'vitest/config'

export default defineConfig({
  // Relative addresses, so that the built page works from any sub-path.
  base: './',
  build: { outDir: 'dist-page', chunkSizeWarningLimit: 1500 },
  optimizeDeps: { entries: ['index.html'] },
  test: {
    include: ['tests/**/*.test.ts'],
    testTimeout: 120_000,
    hookTimeout: 240_000,
    maxWorkers: 2,
    diff: { truncateThreshold: 16 },
    // Tests import the built package by its name, and Node loads it as it would for a user.
    server: { deps: { external: [/\/dist\//] } },
  },
})
