import { checks } from '../extend/index.js'
import type { Agent, OrderSignal, Schema } from '../index.js'

/** The status of a node that has ended and done what it was for. */
export const SUCCESS = 'success'
/** The status of a node that has ended without doing what it was for. */
export const FAILURE = 'failure'
/** The status of a node that goes on in the next tick. */
export const RUNNING = 'running'

/** How a node stands after a tick: `SUCCESS`, `FAILURE` or `RUNNING`. */
export type Status = typeof SUCCESS | typeof FAILURE | typeof RUNNING

/** The signals that answer a walk. */
export type WalkSignal = OrderSignal

/** What either does to steering, claims and scoped messages is undone when the node ends. */
export interface NodeHooks<Data extends Schema> {
  /** Called as the node starts. */
  enter?: (agent: Agent<Data>) => void
  /** Called after every `enter`, as the node ends, with its result or `'interrupted'`. */
  exit?: (agent: Agent<Data>, outcome: typeof SUCCESS | typeof FAILURE | 'interrupted') => void
}

export interface ActionHooks<Data extends Schema> extends NodeHooks<Data> {
  /** Called in every tick, from the one in which it is entered. `signal` is the latest answer to its own order since the last call. Default: it succeeds at once. */
  update?: (agent: Agent<Data>, signal: WalkSignal | undefined) => Status
}

/** A built-in action that can tell, before it interrupts anything, that it would fail. `notes` is its own saved list, to change in place. */
export interface Errand<Data extends Schema, Plan = unknown> {
  /** Returns undefined to fail at once. */
  plan(agent: Agent<Data>, notes: number[]): Plan | undefined
  begin(agent: Agent<Data>, plan: Plan): void
  update(agent: Agent<Data>, signal: WalkSignal | undefined, notes: number[]): Status
  /** Whether its last try failed, so that the next may well fail at once. */
  hasFailed(notes: readonly number[]): boolean
}

/** What a node is. One node may stand in any number of places, in any number of trees. */
export interface Description<Data extends Schema = Schema> extends ActionHooks<Data> {
  readonly kind: Kind
  readonly children: readonly TreeNode<Data>[]
  readonly name?: string
  /** Seconds, or a count. */
  readonly amount?: number
  readonly errand?: Errand<Data>
  readonly test?: (agent: Agent<Data>) => boolean
  readonly scores?: readonly ((agent: Agent<Data>) => number)[]
  /** Its stack says where the node was made. */
  readonly origin?: Error
}

export type Kind =
  | 'sequence'
  | 'selector'
  | 'reactiveSequence'
  | 'reactiveSelector'
  | 'parallel'
  | 'scoredSelector'
  | 'reactiveScoredSelector'
  | 'invert'
  | 'repeat'
  | 'timeout'
  | 'cooldown'
  | 'during'
  | 'subtree'
  | 'wait'
  | 'condition'
  | 'action'

/** It is a function because TypeScript then reads a tree's `data` before the nodes whose hooks are typed by it. */
export interface TreeNode<Data extends Schema = Record<never, never>> {
  (data?: Data): Description<Data>
}

type NoData = Record<never, never>

const NODE = Symbol.for('prowl-ecs/trees node')

export function describeNode<Data extends Schema>(name: string, node: TreeNode<Data>): Description<Data> {
  if (typeof node !== 'function' || !(NODE in node)) checks.refuse(name, 'a node, such as the result of action', node)
  return node()
}

export function makeNode<Data extends Schema>(description: Description<Data>): TreeNode<Data> {
  const { kind, children } = description
  children.forEach((child, index) => describeNode(`Child ${index + 1} of ${kind}`, child))
  if ('name' in description) checks.checkType(`The name of ${kind}`, description.name, 'string')
  if (children.length === 0 && !['wait', 'condition', 'action'].includes(kind))
    checks.fail(`${kind} needs at least one child.`)
  const placed = { ...description, origin: new Error() }
  return Object.assign(() => placed, { [NODE]: true })
}

function checkHooks<Hooks extends object>(name: string, hooks: Hooks, keys: readonly string[]): Hooks {
  checks.checkKeys(`The hooks of "${name}"`, hooks, keys)
  for (const [key, hook] of Object.entries(hooks)) checks.checkOptional(`"${name}": ${key}`, hook, 'function')
  return hooks
}

/** Runs its children in turn until one fails. It resumes at the one that is running. */
export function sequence<Data extends Schema = NoData>(...children: TreeNode<Data>[]): TreeNode<Data> {
  return makeNode({ kind: 'sequence', children })
}

/** Tries its children in turn until one succeeds. It resumes at the one that is running. */
export function selector<Data extends Schema = NoData>(...children: TreeNode<Data>[]): TreeNode<Data> {
  return makeNode({ kind: 'selector', children })
}

/** A sequence that starts from its first child in every tick. If an earlier one no longer succeeds, the running one is interrupted. */
export function reactiveSequence<Data extends Schema = NoData>(...children: TreeNode<Data>[]): TreeNode<Data> {
  return makeNode({ kind: 'reactiveSequence', children })
}

/** A selector that starts from its first child in every tick. If an earlier one no longer fails, the running one is interrupted. */
export function reactiveSelector<Data extends Schema = NoData>(...children: TreeNode<Data>[]): TreeNode<Data> {
  return makeNode({ kind: 'reactiveSelector', children })
}

/** Runs all of its children, each once. It succeeds when `needs` of them have, by default all, and fails when too few are left. */
export function parallel<Data extends Schema = NoData>(
  first: TreeNode<Data> | { needs: number },
  ...rest: TreeNode<Data>[]
): TreeNode<Data> {
  if (typeof first !== 'object')
    return makeNode({ kind: 'parallel', children: [first, ...rest], amount: rest.length + 1 })
  checks.checkKeys('The options of parallel', first, ['needs'])
  return makeNode({
    kind: 'parallel',
    children: rest,
    amount: checks.checkInteger('needs', first.needs, 1, rest.length),
  })
}

/** One option of a node that chooses by score. */
export interface ScoredNode<Data extends Schema> {
  /** Says how good this option is for an agent now. Higher is better. */
  score: (agent: Agent<Data>) => number
  /** What runs if this option is chosen. */
  node: TreeNode<Data>
}

function makeScored<Data extends Schema>(kind: Kind, options: readonly ScoredNode<Data>[]): TreeNode<Data> {
  for (const option of options) {
    checks.checkKeys(`An option of ${kind}`, option, ['score', 'node'])
    checks.checkType(`An option of ${kind}: score`, option.score, 'function')
  }
  return makeNode({ kind, children: options.map(({ node }) => node), scores: options.map(({ score }) => score) })
}

/** Tries its children from the best score down, the first of equals first, until one succeeds. A score of 0 or less rules one out. */
export function scoredSelector<Data extends Schema = NoData>(...options: ScoredNode<Data>[]): TreeNode<Data> {
  return makeScored('scoredSelector', options)
}

/** A `scoredSelector` that asks the scores in every tick. A child that scores higher than the running one interrupts it. */
export function reactiveScoredSelector<Data extends Schema = NoData>(...options: ScoredNode<Data>[]): TreeNode<Data> {
  return makeScored('reactiveScoredSelector', options)
}

/** Makes a node that fails when its child succeeds, and succeeds when it fails. */
export function invert<Data extends Schema = NoData>(child: TreeNode<Data>): TreeNode<Data> {
  return makeNode({ kind: 'invert', children: [child] })
}

/** Succeeds once its child has succeeded so many times, and fails as soon as that does. Each round starts in a new tick, or as the `wait` that ends the last runs out. */
export function repeat<Data extends Schema = NoData>(times: number, child: TreeNode<Data>): TreeNode<Data> {
  return makeNode({
    kind: 'repeat',
    children: [child],
    amount: times === Infinity ? times : checks.checkInteger('The times of repeat', times, 1),
  })
}

/** Interrupts a child that is still running after so long, and fails. */
export function timeout<Data extends Schema = NoData>(seconds: number, child: TreeNode<Data>): TreeNode<Data> {
  return makeNode({
    kind: 'timeout',
    children: [child],
    amount: checks.checkNumber('The seconds of timeout', seconds, 0),
  })
}

/** Fails for so long after its child has ended. A child that fails in its first tick does not start that time. */
export function cooldown<Data extends Schema = NoData>(seconds: number, child: TreeNode<Data>): TreeNode<Data> {
  return makeNode({
    kind: 'cooldown',
    children: [child],
    amount: checks.checkNumber('The seconds of cooldown', seconds, 0),
  })
}

/** A scope round a whole branch, for a claim or a behaviour that has to outlast each of its actions. */
export function during<Data extends Schema = NoData>(
  name: string,
  hooks: NodeHooks<Data>,
  child: TreeNode<Data>,
): TreeNode<Data> {
  return makeNode({ ...checkHooks(name, hooks, ['enter', 'exit']), kind: 'during', name, children: [child] })
}

/** Gives a branch a name, for diagrams, and to tell its uses apart in saves. */
export function subtree<Data extends Schema = NoData>(name: string, child: TreeNode<Data>): TreeNode<Data> {
  return makeNode({ kind: 'subtree', name, children: [child] })
}

/** Makes a node that runs for so many seconds, and then succeeds. */
export function wait<Data extends Schema = NoData>(seconds: number): TreeNode<Data> {
  return makeNode({ kind: 'wait', children: [], amount: checks.checkNumber('The seconds of wait', seconds, 0) })
}

/** Succeeds or fails at once. Its test only reads. */
export function condition<Data extends Schema = NoData>(
  name: string,
  test: (agent: Agent<Data>) => boolean,
): TreeNode<Data> {
  checks.checkType(`Condition "${name}": its test`, test, 'function')
  return makeNode({ kind: 'condition', name, test, children: [] })
}

/**
 * Makes a node that does something by your own hooks. `update` gives its status from the tick of entry on, and without
 * one it succeeds at once.
 */
export function action<Data extends Schema = NoData>(name: string, hooks: ActionHooks<Data>): TreeNode<Data> {
  return makeNode({ ...checkHooks(name, hooks, ['enter', 'update', 'exit']), kind: 'action', name, children: [] })
}
