import { keepFailure } from '../../systems/agent/hooks.js'
import { compactRoster } from '../../systems/agent/roster.js'
import { checkInteger, checkKeys, checkNumber, checkOptional } from '../../systems/checks.js'
import { runMachines } from '../../systems/fsm/fsm-system.js'
import { finishTick } from '../../systems/integration/end-tick.js'
import { createIntegration } from '../../systems/integration/integration-system.js'
import { createMessaging } from '../../systems/messaging/messaging-system.js'
import { runPerception } from '../../systems/perception/perception-system.js'
import { type Ai, checkIdle, type Runtime, runtimeOf, SYSTEM_NAMES, throwFailure } from '../../systems/runtime.js'
import { createSteering } from '../../systems/steering/steering-system.js'
import { checkWorldIntact } from './host.js'

const STEERING = SYSTEM_NAMES.indexOf('steering')
const END_TICK = SYSTEM_NAMES.length - 1

export function createSystems(): Runtime['systems'] {
  return [runPerception, runMachines, createMessaging(), createSteering(), createIntegration(), finishTick]
}

function runPart(runtime: Runtime, name: string, run: (runtime: Runtime) => void, isExtension: boolean): void {
  const { laps } = runtime
  for (let index = 0; index < laps.length; index++) laps[index]()
  compactRoster(runtime)
  runtime.busy = true
  runtime.queryGridFresh = false
  try {
    run(runtime)
  } catch (cause) {
    if (!isExtension) throw cause
    keepFailure(runtime, `Extension "${name}"`, cause)
  } finally {
    runtime.busy = false
  }
  for (let index = 0; index < laps.length; index++) laps[index](name)
}

/** Runs some systems, each with the extensions that follow it, and only then throws what any hook threw. */
function runSystems(ai: Ai, first: number, last: number): void {
  const runtime = runtimeOf(ai)
  checkIdle(runtime, 'step, or a system,')
  checkWorldIntact(runtime)
  const { lanes } = runtime
  lanes.current = false
  for (let system = first; system <= last; system++) {
    runPart(runtime, SYSTEM_NAMES[system], runtime.systems[system], false)
    const followers = runtime.followers[system]
    // From steering on, a system keeps the copies true itself. Before it, and in extensions, users' code runs.
    if (system < STEERING || followers.length > 0) lanes.current = false
    for (let index = 0; index < followers.length; index++)
      runPart(runtime, followers[index].name, followers[index].run as (ai: Ai) => void, true)
  }
  if (last === END_TICK) {
    runtime.clock.tick[0] = ++runtime.tick
    const { watchers } = runtime
    for (let index = 0; index < watchers.length; index++) watchers[index].tickEnded?.()
  }
  throwFailure(runtime)
}

/** One tick: the five systems and `endTick`. If a hook throws, the tick is completed first. */
export function step(ai: Ai): void {
  runSystems(ai, 0, END_TICK)
}

/** Looks, listens and remembers. */
export function perceptionSystem(ai: Ai): void {
  runSystems(ai, 0, 0)
}

/** Runs updates and rows, moving each agent at most once. */
export function fsmSystem(ai: Ai): void {
  runSystems(ai, 1, 1)
}

/** Delivers the messages that are due. */
export function messagingSystem(ai: Ai): void {
  runSystems(ai, 2, 2)
}

/** Writes `Steering.forceX` and `forceY`. It moves nobody. */
export function steeringSystem(ai: Ai): void {
  runSystems(ai, 3, 3)
}

/** Turns forces into movement, among obstacles. A host's physics can take its place. */
export function integrationSystem(ai: Ai): void {
  runSystems(ai, 4, 4)
}

/** Turns headings, counts the tick, and hands out its events. Every tick must end with this. */
export function endTick(ai: Ai): void {
  runSystems(ai, END_TICK, END_TICK)
}

export interface AdvanceOptions {
  /** The most ticks that one call runs. Default: a quarter of a second's worth. */
  maxTicks?: number
  /** One tick of your own, ending in `endTick`. Default: `step`. */
  step?: (ai: Ai) => void
}

export interface Advanced {
  ticks: number
  /** How far the frame is into the next tick, from 0 up to 1. Pass it to the renderer. */
  fraction: number
  /** Time given up because of `maxTicks`. */
  droppedSeconds: number
}

/** Runs as many whole ticks as a frame's time pays for, and keeps the remainder for the next call. */
export function advance(ai: Ai, frameSeconds: number, options: AdvanceOptions = {}): Advanced {
  const runtime = runtimeOf(ai)
  checkIdle(runtime, 'advance')
  checkKeys('The options of advance', options, ['maxTicks', 'step'])
  checkOptional('step', options.step, 'function')
  const maxTicks = checkInteger('maxTicks', options.maxTicks ?? Math.ceil(runtime.tickRate / 4), 1)
  const owed = runtime.backlog + checkNumber('frameSeconds', frameSeconds, 0) * runtime.tickRate
  // Without the allowance, sixty frames of 1 / 60 s could come to fifty-nine ticks.
  const whole = Math.floor(owed + 1e-6)
  const ticks = Math.min(whole, maxTicks)
  runtime.backlog = owed - whole
  for (let done = 0; done < ticks; done++) (options.step ?? step)(ai)
  return { ticks, fraction: Math.max(0, runtime.backlog), droppedSeconds: (whole - ticks) / runtime.tickRate }
}
