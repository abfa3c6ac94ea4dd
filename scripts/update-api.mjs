// Writes the public types of each entry point of the built package to api/, so that a change to them shows in review.
// With --check it changes nothing, and fails if a report is stale.
import { mkdirSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { CompilerState, Extractor, ExtractorConfig } from '@microsoft/api-extractor'

const entries = Object.entries(JSON.parse(readFileSync('package.json', 'utf8')).exports)
  .filter(([, target]) => target.types)
  .map(([path, { types }]) => ({ name: path.slice(2) || 'core', types: resolve(types) }))

function configure({ name, types }) {
  const compilerOptions = { module: 'nodenext', target: 'es2022', strict: true, skipLibCheck: true, types: [] }
  return ExtractorConfig.prepare({
    packageJsonFullPath: resolve('package.json'),
    configObject: {
      projectFolder: resolve('.'),
      mainEntryPointFilePath: types,
      newlineKind: 'lf',
      compiler: { overrideTsconfig: { compilerOptions, files: [types] } },
      apiReport: {
        enabled: true,
        reportFileName: name,
        reportFolder: resolve('api'),
        reportTempFolder: resolve('node_modules/.cache/prowl/api'),
        // An add-on's report would otherwise repeat the core's types.
        includeForgottenExports: name === 'core',
      },
      messages: {
        extractorMessageReporting: {
          default: { logLevel: 'none' },
          'ae-forgotten-export': { logLevel: 'none', addToApiReportFile: true },
        },
      },
    },
  })
}

mkdirSync('api', { recursive: true })
const configs = entries.map(configure)
const compilerState = CompilerState.create(configs[0], { additionalEntryPoints: entries.map(({ types }) => types) })
const localBuild = !process.argv.includes('--check')
for (const config of configs) {
  const messageCallback = (message) => (message.handled = true)
  if (!Extractor.invoke(config, { localBuild, compilerState, messageCallback }).apiReportChanged || localBuild) continue
  console.error(`api/${config.reportConfigs[0].fileName} is stale. Run npm run api, and review what changes.`)
  process.exitCode = 1
}
