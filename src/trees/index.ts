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
  reactiveSelector,
  reactiveSequence,
  repeat,
  RUNNING,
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
