// Installs whatever is missing and makes the generated sources, so that npm start and npm test work on a fresh clone.
import { execSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'

const { dependencies, devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'))
if (
  Object.keys({ ...dependencies, ...devDependencies }).some((name) => !existsSync(`node_modules/${name}/package.json`))
) {
  execSync('npm ci --include=dev --ignore-scripts', { stdio: ['ignore', 2, 2] })
}
await import('./generate.mjs')
