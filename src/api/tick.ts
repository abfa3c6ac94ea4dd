import { type Ai, SYSTEM_NAMES, type SystemName } from '../../components/ai.js'
import { checkInteger, checkKeys, checkNumber, checkOptional, failWithout } from '../../systems/checks.js'
import { LAST_STAGE } from '../../systems/core/index.js'
import { findSimulation, simulationOf } from '../simulation/face.js'

function runSystems(ai: Ai, first: number, last: number): void {
  const { host, schedule } = simulationOf(ai)
  host.checkIntact()
  schedule.run(first, last)
}

function runSystem(ai: Ai, name: SystemName): void {
  if (!simulationOf(ai).schedule.has(name)) failWithout(name === 'messaging' ? 'fsm' : name, `${name}System`)
  runSystems(ai, SYSTEM_NAMES.indexOf(name), SYSTEM_NAMES.indexOf(name))
}

/** One tick: the world's systems and `endTick`. If a hook throws, the tick is completed first. */
export function step(ai: Ai): void {
  runSystems(ai, 0, LAST_STAGE)
}

/** Looks, listens and remembers. */
export function perceptionSystem(ai: Ai): void {
  runSystem(ai, 'perception')
}

/** Runs updates and rows, moving each agent at most once. */
export function fsmSystem(ai: Ai): void {
  runSystem(ai, 'fsm')
}

/** Delivers the messages that are due. */
export function messagingSystem(ai: Ai): void {
  runSystem(ai, 'messaging')
}

/** Writes `Steering.forceX` and `forceY`. It moves nobody. */
export function steeringSystem(ai: Ai): void {
  runSystem(ai, 'steering')
}

/** Turns forces into movement, among obstacles. A host's physics can take its place. */
export function integrationSystem(ai: Ai): void {
  runSystem(ai, 'integration')
}

/** Turns headings, counts the tick, and hands out its events. Every tick must end with this. */
export function endTick(ai: Ai): void {
  runSystem(ai, 'endTick')
}

/** How many ticks `advance` may run for one frame, and what a tick is. */
export interface AdvanceOptions {
  /** The most ticks that one call runs. Default: a quarter of a second's worth. */
  maxTicks?: number
  /** One tick of your own, ending in `endTick`. Default: `step`. */
  step?: (ai: Ai) => void
}

/** What `advance` did with a frame's time. */
export interface Advanced {
  /** How many ticks it ran, which is 0 if the time did not add up to one. */
  ticks: number
  /** How far the frame is into the next tick, from 0 up to 1. Pass it to the renderer. */
  fraction: number
  /** Time given up because of `maxTicks`. */
  droppedSeconds: number
}

/** Without this allowance, sixty frames of 1 / 60 s could come to fifty-nine ticks. */
const ROUNDING_TICKS = 1e-6

/**
 * Runs as many whole ticks as a frame's time pays for, and keeps the remainder for the next call.
 * If a hook throws, the frame's other ticks still run, and then the first error is thrown.
 */
export function advance(ai: Ai, frameSeconds: number, options: AdvanceOptions = {}): Advanced {
  const { activity, agents } = simulationOf(ai)
  const { clock } = agents
  activity.checkIdle('advance')
  checkKeys('The options of advance', options, ['maxTicks', 'step'])
  checkOptional('step', options.step, 'function')
  const maxTicks = checkInteger('maxTicks', options.maxTicks ?? Math.ceil(clock.tickRate / 4), 1)
  checkNumber('frameSeconds', frameSeconds, 0)
  // While the inspector holds the world, no time passes but for the steps that it asks for.
  const isHeld = activity.ticksAllowed < Infinity
  const owed = clock.backlog + (isHeld ? activity.ticksAllowed : frameSeconds * clock.tickRate)
  const whole = Math.floor(owed + ROUNDING_TICKS)
  const due = Math.min(whole, maxTicks)
  clock.backlog = owed - whole
  const errors: unknown[] = []
  let ticks = 0
  // A listener may destroy or pause the world part-way through the frame.
  for (; ticks < due && findSimulation(ai) && activity.ticksAllowed > 0; ticks++) {
    try {
      ;(options.step ?? step)(ai)
    } catch (error) {
      errors.push(error)
    }
  }
  if (errors.length > 0) throw errors[0]
  return { ticks, fraction: Math.max(0, clock.backlog), droppedSeconds: (whole - due) / clock.tickRate }
}
