import type { Row, State, Table } from './machine.js'

/* Where a machine's rows can lead, supposing that any guard may hold and any message may come. */

/** The outermost depth that a move changes. A move to a current state re-enters it. */
export function turningDepth(from: State, to: State): number {
  let depth = 0
  while (depth < to.depth && depth <= from.depth && from.path[depth] === to.path[depth]) depth++
  return depth
}

/** The innermost state that entering a state ends in. */
export function landingOf(state: State): State {
  return state.initial ? landingOf(state.initial) : state
}

/** The rows that apply while an agent is in an innermost state. */
export function rowsIn({ rows }: Table, leaf: State): Row[] {
  return rows.filter(({ source }) => !source.parent || leaf.path[source.depth] === source)
}

/** Whether a `to` row enters a state afresh, which takes that state off the stack. */
function entersAfresh(from: State, target: State, state: State): boolean {
  return landingOf(target).path[state.depth] === state && turningDepth(from, target) <= state.depth
}

/** Where an agent that has been pushed from a state may come back to without a `pop`, by entering that state afresh. */
function findWaysBack(table: Table, from: State, pushedTo: State): State[] {
  const suspended = from.path[turningDepth(from, pushedTo)]
  const landings: State[] = []
  const reached = new Set([landingOf(pushedTo)])
  for (const leaf of reached) {
    for (const { target, action } of rowsIn(table, leaf)) {
      if (target) reached.add(landingOf(target))
      if (target && action === 'to' && entersAfresh(leaf, target, suspended)) landings.push(landingOf(target))
    }
  }
  return landings
}

/** Whether a `pop` can ever return to a state that is suspended on top of the stack. One that answers a later `push` does not count. */
export function canResume(table: Table, current: State, suspended: State): boolean {
  const reached = new Set([landingOf(current)])
  for (const leaf of reached) {
    for (const { action, target } of rowsIn(table, leaf)) {
      if (action === 'pop') return true
      if (target && action === 'push') for (const landing of findWaysBack(table, leaf, target)) reached.add(landing)
      else if (target && !entersAfresh(leaf, target, suspended)) reached.add(landingOf(target))
    }
  }
  return false
}
