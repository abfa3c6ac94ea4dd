import { labelOf, type Step } from './compile.js'
import { canKeepRunning, foresee } from './foresight.js'
import { RUNNING } from './nodes.js'
import { compiledOf, isTree, type Tree } from './tree.js'

/** A likely mistake that `checkTrees` has found in a tree. */
export interface TreeFinding {
  /** The mistake: an earlier child of a reactive sequence keeps interrupting the node. */
  readonly type: 'starved'
  /** The name of the tree that has the node. */
  readonly tree: string
  /** The node that cannot finish. */
  readonly name: string
  /** What is wrong, in words to show to a developer. */
  readonly description: string
}

/** The first node in a branch that can keep running. */
function findRunner(step: Step): Step | undefined {
  return canKeepRunning(step) ? step : step.children.map(findRunner).find(Boolean)
}

/** A `reactiveSequence` comes back to its earlier children in every tick, and one that can keep running interrupts the later ones. */
function checkSequence(tree: string, { children }: Step): TreeFinding[] {
  const place = children.findIndex((child) => foresee(child, ({ kind }) => kind === 'cooldown') === RUNNING)
  const first = children[place] && findRunner(children[place])
  const starved = children
    .slice(place + 1)
    .map(findRunner)
    .find(Boolean)
  if (!first || !starved) return []
  const [earlier, later] = [first, starved].map(labelOf)
  const description = `In a reactiveSequence, "${earlier}" is entered again whenever "${later}" is running, and interrupts it, so nothing after that is ever reached. Put them in a sequence, or make "${earlier}" a condition.`
  return [{ type: 'starved', tree, name: later, description }]
}

/** Looks for mistakes in trees. Whatever else is in the list is passed over, so it can be a world's `extensions`. */
export function checkTrees(trees: object | readonly object[]): TreeFinding[] {
  if (!Array.isArray(trees)) compiledOf(trees as Tree)
  return [trees]
    .flat()
    .filter(isTree)
    .flatMap((tree) =>
      compiledOf(tree).steps.flatMap((step) =>
        step.kind === 'reactiveSequence' ? checkSequence(tree.name, step) : [],
      ),
    )
}
