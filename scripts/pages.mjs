// The manual's pages and their order, which are those of the README's list.
import { readFileSync } from 'node:fs'

/** Each has its `file`, `title`, `about` and `group`. */
export function listPages() {
  const [, list] = readFileSync('README.md', 'utf8').split('\n## The manual\n')
  return list
    .split(/^### /m)
    .slice(1)
    .flatMap((section) =>
      [...section.matchAll(/^- \[(.+?)\]\((.+?\.md)\): (.+)/gm)].map(([, title, file, about]) => ({
        file,
        title,
        about,
        group: section.split('\n')[0],
      })),
    )
}

/** An index for language models, as llmstxt.org describes. */
export function llmsText(addressOf = (file) => file) {
  const pages = listPages()
  const [, summary] = /^(Prowl .+)/m.exec(readFileSync('README.md', 'utf8'))
  const groups = [...new Set(pages.map(({ group }) => group))].map((name) =>
    [
      `## ${name}\n`,
      ...pages
        .filter(({ group }) => group === name)
        .map(({ file, title, about }) => `- [${title}](${addressOf(file)}): ${about}`),
    ].join('\n'),
  )
  return `${['# Prowl', `> ${summary}`, ...groups].join('\n\n')}\n`
}
