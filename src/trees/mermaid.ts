import type { Schema } from '../index.js'
import { labelOf, type Step } from './compile.js'
import { compiledOf, type Tree } from './tree.js'

/** Mermaid reads `#` and a code point as that character, whatever it would otherwise mean. */
function escapeText(text: string): string {
  return text.replace(/[^\p{L}\p{N} _.,?]|(?<=direction) /giu, (character) => `#${character.codePointAt(0)};`) || '#32;'
}

function linesOf(step: Step, parent: string): string[] {
  const [open, close] =
    step.kind === 'condition' ? ['{{', '}}'] : step.children.length === 0 ? ['([', '])'] : ['[', ']']
  const id = `n${step.index}`
  return [
    `  ${parent} --> ${id}${open}"${escapeText(labelOf(step))}"${close}`,
    ...step.children.flatMap((child) => linesOf(child, id)),
  ]
}

/** A tree as a Mermaid flowchart, with each node's children in order. */
export function treeToMermaid<Data extends Schema>(tree: Tree<Data>): string {
  const { root } = compiledOf(tree as unknown as Tree)
  return `flowchart LR\n  tree[["${escapeText(tree.name)}"]]\n${linesOf(root, 'tree').join('\n')}\n`
}
