import { Ended } from './memory.js'
import { matchNodes, type Outline } from './outline.js'

type Read = (field: string) => readonly number[]

/** Children before their parents, which is the order of a tree's steps. */
function listNodes(node: Outline): Outline[] {
  return [...node.children.flatMap(listNodes), node]
}

/** An earlier edition of a tree, as a save outlines it, and what has become of its nodes. */
export class Edition {
  private readonly matches: Map<Outline, Outline>
  private readonly savedNodes: Outline[]
  private readonly presentNodes: Outline[]

  constructor(saved: Outline, present: Outline) {
    this.matches = matchNodes(saved, present)
    this.savedNodes = listNodes(saved)
    this.presentNodes = listNodes(present)
  }

  /** What a field is called now: null if its node has no need of it any more, and undefined if its node is gone. */
  findField(field: string): string | null | undefined {
    const node = this.savedNodes.find(({ fields }) => fields.includes(field))
    return node && this.matches.get(node)?.fields[node.fields.indexOf(field)]
  }

  /** The present steps that hold only what one agent had finished in the branches that it was running, as `@@finished` lists them. */
  findFinished(read: Read): number[] {
    const endings = new Map<Outline, Ended>()
    for (const [node, ending] of this.listFinished(read))
      for (const inner of listNodes(node)) endings.set(this.matches.get(inner) ?? inner, ending)
    const known = new Set(this.matches.values())
    return this.presentNodes.flatMap((node, index) => {
      const leaves =
        endings.size > 0 ? listNodes(node).filter((inner) => inner.children.length === 0 && known.has(inner)) : []
      const ending = endings.get(leaves[leaves.length - 1])
      return ending && leaves.every((leaf) => endings.has(leaf)) ? [index, ending] : []
    })
  }

  /** Inner nodes come first, so that a whole branch's result is the one that counts. */
  private listFinished(read: Read): [Outline, Ended][] {
    const valueOf = (field: string | null): number => (field === null ? 0 : (read(field)[0] ?? 0))
    const isRunning = ({ kind, fields, children }: Outline): boolean =>
      (kind !== 'cooldown' && valueOf(fields[0]) > 0) || children.some(isRunning)
    const carried = read('@@finished')
    return this.savedNodes.flatMap((node, index): [Outline, Ended][] => {
      const at = carried.findIndex((value, place) => place % 2 === 0 && value === index)
      if (at >= 0) return [[node, carried[at + 1]]]
      const { kind, children } = node
      if (kind !== 'sequence' && kind !== 'selector')
        return children.flatMap((child): [Outline, Ended][] =>
          valueOf(child.fields[1]) ? [[child, valueOf(child.fields[1])]] : [],
        )
      return children
        .slice(0, Math.max(0, children.findIndex(isRunning)))
        .map((child) => [child, kind === 'sequence' ? Ended.Succeeded : Ended.Failed])
    })
  }
}
