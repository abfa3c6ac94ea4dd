import { checks } from '../extend/index.js'
import type { Schema } from '../index.js'
import { describeNode, type Description, type Kind, type TreeNode } from './nodes.js'

/** The runner's own fields begin with this, and a user's may not. */
export const OWN_PREFIX = '@'

/** With this in front of its progress field, that is the name of the field for an errand's notes. */
export const NOTES_PREFIX = '@@notes '
const MOST_SCOPES = 31
/** These have work of their own in every tick in which a child runs. */
const BUSY_KINDS: readonly Kind[] = [
  'reactiveSequence',
  'reactiveSelector',
  'reactiveScoredSelector',
  'parallel',
  'timeout',
]
/** These note how each child has ended. */
const CHOOSING_KINDS: readonly Kind[] = ['parallel', 'scoredSelector', 'reactiveScoredSelector']
const SAVING_KINDS: readonly Kind[] = ['action', 'during', 'wait', 'repeat', 'timeout', 'cooldown']

/** A node in its place in one tree. All have the same fields, which keeps the runner fast. */
export interface Step extends Required<Pick<Description, 'kind' | 'name' | 'amount' | 'scores'>> {
  readonly index: number
  readonly children: readonly Step[]
  parent: Step | undefined
  readonly enter: Description['enter']
  readonly errand: Description['errand']
  readonly update: Description['update']
  readonly exit: Description['exit']
  readonly test: Description['test']
  /** The field that holds its progress, and the one that says how it has ended within its parent. Most have neither. */
  readonly progressField: string | undefined
  readonly endedField: string | undefined
  /** Whether, while it runs, nothing above it has anything to do. */
  readonly runsAlone: boolean
  /** The most scopes that it has open at once. */
  readonly width: number
  /** What people know its branch by: the first action in it, or failing that its kind. */
  readonly title: string
  readonly origin: Error
}

export interface Compiled {
  readonly root: Step
  /** By index, children before their parents. */
  readonly steps: readonly Step[]
}

function widthOf(kind: Kind, children: readonly Step[]): number {
  const [widest = 0, ...others] = children.map(({ width }) => width).sort((first, second) => second - first)
  if (kind === 'action' || kind === 'during') return widest + 1
  if (kind === 'parallel') return others.reduce((sum, width) => sum + width, widest)
  // A branch may open scopes while it is being tried, before it interrupts the other.
  return kind.startsWith('reactive') ? widest + (others[0] ?? 0) : widest
}

/** The name of the first action in a branch, or failing that of anything. */
function leadOf(description: Description): string | undefined {
  const flatten = (each: Description): Description[] => [each, ...each.children.flatMap((child) => flatten(child()))]
  const named = flatten(description).filter(({ name }) => name !== undefined)
  return (named.find(({ kind }) => kind === 'action') ?? named[0])?.name
}

/** Fields are named after actions, so that a refusal can say which is meant. After an edit, outline.ts finds them again. */
export function compile(label: string, root: TreeNode<Schema>): Compiled {
  const steps: Step[] = []
  const uses = new Map<string, number>()
  let lastName = 'start'
  const fieldFor = (key: string): string => {
    uses.set(key, (uses.get(key) ?? 0) + 1)
    return `${OWN_PREFIX}${key}${uses.get(key) === 1 ? '' : ` ${uses.get(key)}`}`
  }
  const place = (description: Description, prefix: string, above: readonly Kind[]): Step => {
    const { kind, name = '', amount = 0, scores = [], enter, errand, update, exit, test } = description
    const parent = above.at(-1)
    const runsAlone = above.every((each) => !BUSY_KINDS.includes(each))
    const lead = leadOf(description) ?? `after ${lastName}`
    const progressField = SAVING_KINDS.includes(kind) ? fieldFor(prefix + (name ? name : `${kind} ${lead}`)) : undefined
    const endedField = parent && CHOOSING_KINDS.includes(parent) ? fieldFor(`${prefix}ended ${lead}`) : undefined
    if (kind === 'action') lastName = name
    const children = description.children.map((child) =>
      place(child(), kind === 'subtree' ? `${prefix}${name}/` : prefix, [...above, kind]),
    )
    const step = {
      index: steps.length,
      kind,
      name,
      amount,
      scores,
      parent: undefined,
      enter,
      errand,
      update,
      exit,
      test,
      children,
      progressField,
      endedField,
      runsAlone,
      width: widthOf(kind, children),
      title: leadOf(description) ?? kind,
      origin: description.origin as Error,
    }
    for (const child of children) child.parent = step
    steps.push(step)
    return step
  }
  const compiled = { root: place(describeNode(`${label}: root`, root), '', []), steps }
  if (compiled.root.width > MOST_SCOPES)
    checks.fail(`${label} could run ${compiled.root.width} actions at once, but the limit is ${MOST_SCOPES}.`)
  return compiled
}

export function labelOf({ kind, name, amount, children }: Step): string {
  if (kind === 'action' || kind === 'subtree') return name
  if (kind === 'condition') return `${name}?`
  if (kind === 'during') return `during ${name}`
  if (kind === 'parallel') return amount === children.length ? kind : `parallel, needs ${amount}`
  if (kind === 'repeat') return amount === Infinity ? 'repeat for ever' : `repeat ${amount} times`
  return ['wait', 'timeout', 'cooldown'].includes(kind) ? `${kind} ${amount} s` : kind
}
