/**
 * Behaviour trees: the nodes, and the functions that define, start and check a tree.
 *
 * @module
 */

export { checkTrees, type TreeFinding } from './check.js'
export { treeToMermaid } from './mermaid.js'
export {
  action,
  type ActionHooks,
  condition,
  cooldown,
  during,
  FAILURE,
  invert,
  type NodeHooks,
  parallel,
  reactiveScoredSelector,
  reactiveSelector,
  reactiveSequence,
  repeat,
  RUNNING,
  type ScoredNode,
  scoredSelector,
  selector,
  sequence,
  type Status,
  subtree,
  SUCCESS,
  timeout,
  type TreeNode,
  wait,
  type WalkSignal,
} from './nodes.js'
export { defineTree, type StartOptions, startTree, stopTree, type Tree, type TreeDefinition } from './tree.js'
export { walkTo } from './walk-to.js'
