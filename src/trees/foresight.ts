import type { Step } from './compile.js'
import { FAILURE, RUNNING, type Status, SUCCESS } from './nodes.js'

/* What can be told of a branch that is not running, without calling any of its hooks. */

/** `RUNNING` stands for coming to a node that can keep running. Undefined if that depends on what a hook says. */
type Foreseen = Status | undefined

/** Whether a step might fail at once for reasons of its own: a cooldown that is not over, or an errand that has failed before. */
export type Doubt = (step: Step) => boolean

export function canKeepRunning({ kind, update, errand, amount }: Step): boolean {
  return kind === 'wait' ? amount > 0 : update !== undefined || errand !== undefined
}

function onwardOf({ kind }: Step): Status | undefined {
  if (kind === 'sequence' || kind === 'reactiveSequence') return SUCCESS
  return kind === 'selector' || kind === 'reactiveSelector' ? FAILURE : undefined
}

/** What a parent comes to once one of its children has come to something. It stops short of the child at `end`. */
function carryOn(
  parent: Step,
  place: number,
  result: Foreseen,
  isInDoubt: Doubt,
  end = parent.children.length,
): Foreseen {
  const { kind, children } = parent
  const onward = onwardOf(parent)
  while (result !== undefined && result === onward && ++place < end) result = foresee(children[place], isInDoubt)
  if (result === undefined || result === RUNNING || onward) return result
  if (kind === 'invert') return result === SUCCESS ? FAILURE : SUCCESS
  if (kind === 'repeat') return result === SUCCESS && parent.amount > 1 ? RUNNING : result
  if (kind === 'parallel')
    return result === SUCCESS && children.length > place + 1
      ? carryOn(parent, place + 1, foresee(children[place + 1], isInDoubt), isInDoubt)
      : undefined
  return children.length === 1 && parent.scores.length === 0 ? result : undefined
}

export function foresee(step: Step, isInDoubt: Doubt): Foreseen {
  if (step.kind === 'condition' || step.scores.length > 0 || isInDoubt(step)) return undefined
  if (step.children.length === 0) return canKeepRunning(step) ? RUNNING : SUCCESS
  return carryOn(step, 0, foresee(step.children[0], isInDoubt), isInDoubt)
}

/** Whether entering a step is sure to end in the interruption of `running`, the child of a reactive node above it. */
export function takesOver(step: Step, running: Step, isInDoubt: Doubt): boolean {
  const reactive = running.parent as Step
  let result = foresee(step, isInDoubt)
  for (let { parent } = step; parent && parent !== reactive; step = parent, { parent } = step)
    result = carryOn(parent, parent.children.indexOf(step), result, isInDoubt)
  const { children } = reactive
  if (reactive.scores.length === 0)
    result = carryOn(reactive, children.indexOf(step), result, isInDoubt, children.indexOf(running))
  return result !== undefined && result !== (onwardOf(reactive) ?? FAILURE)
}
