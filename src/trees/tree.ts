import { bodiesOf, checks, defineRunner, runnerOf } from '../extend/index.js'
import type { Agent, Extension, Schema } from '../index.js'
import { compile, type Compiled, NOTES_PREFIX, OWN_PREFIX } from './compile.js'
import { TREE_STATE } from './memory.js'
import type { TreeNode } from './nodes.js'
import { TreeRunner } from './runner.js'

/** Describes a behaviour tree for `defineTree`. */
export interface TreeDefinition<Data extends Schema> {
  /** What saves, traces and errors know the tree by. */
  name: string
  /** Per agent, zero at first, and saved. In a node, `a.data` is this. */
  data?: Data
  /** The message types that its nodes send, beyond those that a machine declares. */
  messages?: readonly string[]
  /** The node at the top, whose result is the tree's. */
  root: TreeNode<NoInfer<Data>>
}

/** List it under `extensions`. As an extension it also has `agents(ai)` and `set(a, values)` for its data. */
export interface Tree<Data extends Schema = Schema> extends Extension<Data, Record<never, never>> {
  /** The names of its actions, as traces give them. */
  readonly actions: readonly string[]
}

/** What a tree does when its root has a result. */
export interface StartOptions {
  /** The message to send the agent when the root succeeds, at which the tree stops. Default: it starts again. */
  success?: string
  /** The message to send the agent when the root fails, at which the tree stops. Default: it starts again. */
  failure?: string
}

type Subject = Pick<Agent, 'ai' | 'entity'>

/**
 * Checks a behaviour tree and prepares it for running. List the result under `extensions`, and start it for an agent
 * with `startTree`.
 */
export function defineTree<const Data extends Schema = Record<never, never>>(
  definition: TreeDefinition<Data>,
): Tree<Data> {
  checks.checkKeys('The tree', definition, ['name', 'data', 'messages', 'root'])
  const { name, data = {}, messages = [], root } = definition
  checks.checkType("The tree's name", name, 'string')
  const label = `Tree "${name}"`
  checks.checkSchema(`${label}: data`, data)
  for (const type of checks.checkList(`${label}: messages`, messages))
    checks.checkType(`${label}: a message type`, type, 'string')
  for (const field of Object.keys(data))
    if (field.startsWith(OWN_PREFIX))
      checks.refuse(`${label}: a field's name`, `text that does not begin with ${OWN_PREFIX}`, field)
  const compiled = compile(label, root as TreeNode<Schema>)
  const fields = compiled.steps.flatMap(({ progressField = [], endedField = [] }) => [progressField, endedField].flat())
  const notes = compiled.steps
    .filter(({ errand }) => errand)
    .map(({ progressField }) => [NOTES_PREFIX + progressField, 'list'])
  const extension = defineRunner<Schema, TreeRunner>({
    name,
    data,
    messages,
    state: {
      ...TREE_STATE,
      ...Object.fromEntries(notes),
    },
    sparseState: Object.fromEntries(fields.map((field) => [field, 'i32'])),
    scopes: compiled.root.width,
    create: (stage) => new TreeRunner(name, Object.keys(data), compiled, stage),
  })
  const actions = [...new Set(compiled.steps.flatMap((step) => (step.kind === 'action' ? step.name : [])))]
  return Object.assign(extension, { actions, compiled }) as unknown as Tree<Data>
}

export function isTree(extension: unknown): extension is Tree {
  return (extension as { compiled?: Compiled } | undefined)?.compiled !== undefined
}

export function compiledOf(tree: Tree): Compiled {
  if (!isTree(tree)) checks.refuse('The tree', 'the result of defineTree', tree)
  return (tree as Tree & { compiled: Compiled }).compiled
}

function findRunner(agent: Subject, tree: Tree): TreeRunner {
  if (agent?.ai === undefined)
    checks.refuse('The agent', 'a handle, as agent(ai, ref) returns and hooks are given', agent)
  compiledOf(tree)
  return runnerOf(agent.ai, tree) as TreeRunner
}

/** Has an agent run a tree from the next chance on, unless it does already. From a state's or a node's hook, that ends with the state or node. */
export function startTree<Data extends Schema>(agent: Subject, tree: Tree<Data>, options: StartOptions = {}): void {
  const own = tree as unknown as Tree
  const runner = findRunner(agent, own)
  checks.checkKeys('The options of startTree', options, ['success', 'failure'])
  const [success, failure] = [options.success, options.failure].map((type) =>
    type === undefined ? 0 : runner.stage.keyOf(type),
  )
  if (agent.entity === 0) return
  // A guard that needs sight throws without it, and now is the first moment at which that can be known.
  for (const { test } of compiledOf(own).steps) if (test && 'sight' in test) test(agent as Agent<Schema>)
  bodiesOf(agent.ai).wake(agent.entity)
  runner.prepare(agent.entity)
  own.set(agent, { '@@on': 1, '@@success': success, '@@failure': failure })
}

/** Interrupts what is running. From one of the tree's own nodes, that waits until its tick is over. */
export function stopTree<Data extends Schema>(agent: Subject, tree: Tree<Data>): void {
  const own = tree as unknown as Tree
  const runner = findRunner(agent, own)
  if (agent.entity === 0 || runner.memory.tree['@@on'][agent.entity] === 0) return
  runner.memory.tree['@@on'][agent.entity] = 0
  runner.stopIfOff(agent.entity, false)
}
