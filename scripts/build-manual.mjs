// Writes the manual to dist-page/manual: the docs and the API reference by TypeDoc, and the live scenes by Vite.
// It fails on a dead link, and on a public name that has no sentence.
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { Application, Converter, JSX, ReflectionKind, TypeScript } from 'typedoc'
import { build } from 'vite'
import { listPages, llmsText } from './pages.mjs'

const OUT = 'dist-page/manual'
/** TypeDoc reads a copy of the pages, which has their titles in front and their scenes as HTML. */
const COPY = 'node_modules/.cache/manual'
const { name, exports, files } = JSON.parse(readFileSync('package.json', 'utf8'))
const pages = listPages()

const escape = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')

function forSite(text) {
  return text
    .replace(/^<!-- scene (\S+) (\S+) -->/gm, '<figure class="scene" data-file="$1" data-name="$2"></figure>')
    .replace(/^```mermaid\n([^]*?)^```/gm, (_, code) => `<pre class="mermaid">${escape(code)}</pre>`)
    .replace(/^<!--.*-->\n/gm, '')
}

function copyPages() {
  rmSync(COPY, { recursive: true, force: true })
  for (const path of ['docs', 'examples', 'LICENSE', 'CONTRIBUTING.md'])
    cpSync(path, `${COPY}/${path}`, { recursive: true, filter: (file) => !file.endsWith('/out') })
  writeFileSync(`${COPY}/README.md`, forSite(readFileSync('README.md', 'utf8')))
  for (const { file, title, group } of pages)
    writeFileSync(
      `${COPY}/${file}`,
      `---\ntitle: ${JSON.stringify(title)}\ngroup: ${group}\n---\n${forSite(readFileSync(file, 'utf8'))}`,
    )
}

const entries = Object.entries(exports).filter(([, target]) => target.types)

copyPages()
const app = await Application.bootstrapWithPlugins({
  name: 'Prowl',
  entryPoints: entries.map(([, { types }]) => types),
  tsconfig: 'site/tsconfig.reference.json',
  readme: `${COPY}/README.md`,
  projectDocuments: pages.map(({ file }) => `${COPY}/${file}`),
  groupOrder: [...new Set(pages.map(({ group }) => group)), '*'],
  sort: ['documents-first', 'source-order'],
  sortEntryPoints: false,
  navigation: { includeGroups: true, includeFolders: false },
  navigationLinks: { Workbench: '{base}../' },
  searchInDocuments: true,
  searchGroupBoosts: Object.fromEntries(pages.map(({ group }) => [group, 8])),
  headings: { readme: false },
  locales: { en: { kind_plural_module: 'API reference' } },
  disableSources: true,
  excludePrivate: true,
  excludeExternals: true,
  customCss: 'site/manual.css',
  favicon: 'public/icon.svg',
  validation: { notDocumented: true, notExported: false, invalidLink: true, invalidPath: true },
  requiredToBeDocumented: [
    'Class',
    'Enum',
    'Function',
    'Interface',
    'TypeAlias',
    'Variable',
    'Property',
    'Method',
    'Accessor',
  ],
  logLevel: 'Warn',
})
// `Omit` turns a getter into a property, for which TypeDoc does not look at the getter's comment.
app.converter.on(Converter.EVENT_CREATE_DECLARATION, (context, reflection) => {
  if (reflection.comment || !reflection.kindOf(ReflectionKind.Property)) return
  const getter = context.getSymbolFromReflection(reflection)?.declarations?.find(TypeScript.isGetAccessor)
  if (getter) reflection.comment = context.getNodeComment(getter, false)
})
app.renderer.hooks.on('head.end', (context) =>
  JSX.createElement('script', { type: 'module', src: context.relativeURL('scenes/main.js') }),
)
app.renderer.on(
  'endPage',
  (page) => (page.contents = page.contents.replaceAll('{base}', '../'.repeat(page.url.split('/').length - 1))),
)

const project = await app.convert()
project.children.forEach((module, index) => (module.name = name + entries[index][0].slice(1)))
app.validate(project)
await app.generateDocs(project, OUT)

await build({
  configFile: false,
  base: './',
  publicDir: false,
  logLevel: 'warn',
  build: {
    outDir: `${OUT}/scenes`,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { input: 'site/main.ts', output: { entryFileNames: 'main.js' } },
  },
})

mkdirSync(`${OUT}/text`)
for (const path of files.filter((each) => !/^(dist|!|schema|llms)/.test(each)))
  cpSync(path, `${OUT}/text/${path}`, { recursive: true })
writeFileSync(
  `${OUT}/llms.txt`,
  llmsText((file) => `text/${file}`),
)
writeFileSync(
  'dist-page/llms.txt',
  llmsText((file) => `manual/text/${file}`),
)
if (app.logger.hasErrors() || app.logger.hasWarnings()) process.exitCode = 1
