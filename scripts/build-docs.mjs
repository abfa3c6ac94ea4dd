// Turns the docs into plain pages for the package, which `prowl dev` links to. The manual's site is too large to ship.
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename } from 'node:path'
import { Marked } from 'marked'

const STYLE = `body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem; font: 16px/1.55 system-ui, sans-serif; color-scheme: light dark }
pre { padding: 1rem; overflow-x: auto; background: #8882 } img { max-width: 100% }
table { border-collapse: collapse } td, th { padding: 0.3rem 0.6rem; border: 1px solid #8886; text-align: left }`

const marked = new Marked({
  renderer: {
    heading({ tokens, depth, text }) {
      const id = text
        .toLowerCase()
        .replace(/[^\w ]/g, '')
        .replaceAll(' ', '-')
      return `<h${depth} id="${id}">${this.parser.parseInline(tokens)}</h${depth}>`
    },
    // Only the manual is there to be linked to, and not the source.
    link({ href, tokens }) {
      const text = this.parser.parseInline(tokens)
      return /^http|^#|\.md/.test(href)
        ? `<a href="${href.replace(/^docs\//, '').replace('.md', '.html')}">${text}</a>`
        : text
    },
  },
})

mkdirSync('public/docs', { recursive: true })
for (const file of ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)]) {
  if (!file.endsWith('.md')) cpSync(file, `public/${file}`)
  else {
    const body = marked.parse(readFileSync(file, 'utf8')).replaceAll('src="docs/', 'src="')
    const head = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Prowl</title><link rel="icon" href="../icon.svg"><style>${STYLE}</style>`
    writeFileSync(
      `public/docs/${basename(file, '.md')}.html`,
      `${head}<nav><a href="README.html">Prowl</a></nav>${body}`,
    )
  }
}
