/**
 * Adds panels to your own game's page that show why an agent acts as it does, and that pause, step and rewind the
 * world.
 *
 * @module
 */

import { checkKeys, checkOptional, checkPoint, checkPositive, checkType, refuse } from '../../systems/checks.js'
import type { Place } from '../index.js'
import { type Ai, NONE, type Point, type Ref } from '../index.js'
import { simulationOf } from '../simulation/face.js'
import { HostPanels } from './host-panels.js'
import type { Rewind } from './host-past.js'

export type { Rewind }

/** How the inspector fits into the host's game. */
export interface InspectorOptions<Saved = unknown> {
  /** The frame budget that costs are shown against, in milliseconds. Default: 1000 / 60. */
  budgetMs?: number
  /** Called with the agent that has been selected, or with `NONE`. */
  onSelect?: (ref: Ref) => void
  /** With this, there is a timeline of the last minute. */
  rewind?: Rewind<Saved>
}

/** The panels that `mountInspector` has put on a page, and the host's control of them. */
export interface Inspector {
  /** The agent that the panels show, or `NONE`. */
  readonly selected: Ref
  /** While it is true, `advance`, `step` and the systems do nothing. The rest of the host's frame can stand still with them. */
  paused: boolean
  /** Lets the host's loop run one tick, and then pauses. */
  step(): void
  /** `NONE` selects nobody. */
  select(ref: Ref): void
  /** Selects the agent at a point in the world, or within `slack` of it, and returns it; `NONE` if there is none. */
  selectAt(point: Point, slack?: number): Ref
  /** Tells the cost panel how long the host's latest frame took to draw. */
  reportRender(milliseconds: number): void
  /** Takes the panels off the page, and stops watching the world. */
  destroy(): void
}

/** The agent whose body is nearest to a point, if any is within `slack`. */
export function agentAt(ai: Ai, point: Place, slack = 0): Ref {
  checkPoint('The point', point)
  const { Position, Body, roster, floors } = simulationOf(ai).agents
  let nearest = NONE
  for (const entity of roster.entities.subarray(0, roster.length)) {
    const gap = Math.hypot(Position.x[entity] - point.x, Position.y[entity] - point.y) - Body.radius[entity]
    if (
      Body.ref[entity] === NONE ||
      !(gap <= slack) ||
      (point.floor !== undefined && floors.of(entity) !== point.floor)
    )
      continue
    slack = gap
    nearest = Body.ref[entity] as Ref
  }
  return nearest
}

/** Adds the inspector's panels to an element of any page. They keep themselves up to date, and watching never changes the run. */
export function mountInspector<Saved>(host: HTMLElement, ai: Ai, options: InspectorOptions<Saved> = {}): Inspector {
  if (!(host instanceof HTMLElement)) refuse('The host', 'an element of the page', host)
  simulationOf(ai)
  checkKeys('The options of mountInspector', options, ['budgetMs', 'onSelect', 'rewind'])
  const { budgetMs = 1000 / 60, onSelect, rewind } = options
  checkOptional('onSelect', onSelect, 'function')
  if (rewind !== undefined) {
    checkKeys('rewind', rewind, ['save', 'load', 'entityFor', 'onRemoved'])
    for (const key of ['save', 'load'] as const) checkType(`rewind.${key}`, rewind[key], 'function')
  }
  const panels = new HostPanels(host, ai, checkPositive('budgetMs', budgetMs), rewind, onSelect)
  const { watch, costs } = panels
  return {
    get selected() {
      return watch.selected
    },
    get paused() {
      return panels.isHolding
    },
    set paused(paused) {
      checkType('paused', paused, 'boolean')
      panels.allow(paused ? 0 : Infinity)
    },
    step: () => panels.step(),
    select: (ref) => watch.select(ref),
    selectAt(point, slack) {
      watch.select(agentAt(ai, point, slack))
      return watch.selected
    },
    reportRender: (milliseconds) => void (costs.renderTime = milliseconds),
    destroy: () => panels.destroy(),
  }
}
