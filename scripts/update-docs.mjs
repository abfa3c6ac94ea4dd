// Fills the code block under each <!-- snippet FILE REGION --> or <!-- diagram SCENARIO MACHINE --> in the docs, and writes llms.txt.
// With --check it changes nothing, and fails if one is stale.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { toMermaid } from 'prowl-ecs'
import { scenarios } from 'prowl-ecs/scenarios'
import { llmsText } from './pages.mjs'

const BLOCKS = {
  snippet(file, region) {
    const marked = new RegExp(`^( *)(?://|<!--) #region ${region}(?: -->)?\\n([^]*?) *(?://|<!--) #endregion`, 'm')
    const [, indent, code] = marked.exec(readFileSync(file, 'utf8'))
    return `\`\`\`${file.endsWith('.html') ? 'html' : 'ts'}\n${code.replace(new RegExp(`^${indent}`, 'gm'), '')}\`\`\``
  },
  diagram: (scenario, name) =>
    `\`\`\`mermaid\n${toMermaid(scenarios[scenario].machines.find((machine) => machine.name === name))}\`\`\``,
}

const fill = (text) =>
  text.replace(
    /^(<!-- (snippet|diagram) (\S+) (\S+) -->)(\n\n```[^]*?^```)?/gm,
    (_, marker, kind, ...names) => `${marker}\n\n${BLOCKS[kind](...names)}`,
  )

for (const file of [
  'llms.txt',
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
]) {
  const text = readFileSync(file, 'utf8')
  const fresh = file === 'llms.txt' ? llmsText() : fill(text)
  if (fresh === text) continue
  if (!process.argv.includes('--check')) writeFileSync(file, fresh)
  else {
    console.error(`${file} is stale. Run npm run docs.`)
    process.exitCode = 1
  }
}
