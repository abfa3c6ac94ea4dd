import { checkKeys, checkOptional, checkPoint, checkPositive, refuse } from '../../systems/checks.js'
import { findSimulation, simulationOf } from '../simulation/simulation.js'
import { type Ai, NONE, type Point, type Ref } from '../index.js'
import { AgentPanel } from './agent-panel.js'
import { CostPanel } from './cost-panel.js'
import { addStyles } from './styles.js'

export interface InspectorOptions {
  /** The frame budget that costs are shown against. Default: 1000 / 60. */
  budgetMs?: number
  onSelect?: (ref: Ref) => void
}

export interface Inspector {
  readonly selected: Ref
  /** `NONE` selects nobody. */
  select(ref: Ref): void
  /** Selects the agent at a point in the world, or within `slack` of it, and returns it; `NONE` if there is none. */
  selectAt(point: Point, slack?: number): Ref
  /** Tells the cost panel how long the host's latest frame took to draw. */
  reportRender(milliseconds: number): void
  destroy(): void
}

const REFRESH_MS = 120

/** The agent whose body is nearest to a point, if any is within `slack`. */
export function agentAt(ai: Ai, point: Point, slack = 0): Ref {
  checkPoint('The point', point)
  const { Position, Body, roster } = simulationOf(ai).agents
  let nearest = NONE
  for (const entity of roster.entities.subarray(0, roster.length)) {
    const gap = Math.hypot(Position.x[entity] - point.x, Position.y[entity] - point.y) - Body.radius[entity]
    if (Body.ref[entity] === NONE || !(gap <= slack)) continue
    slack = gap
    nearest = Body.ref[entity] as Ref
  }
  return nearest
}

/** Adds the inspector and cost panels to an element of any page. They keep themselves up to date, and never change the run. */
export function mountInspector(host: HTMLElement, ai: Ai, options: InspectorOptions = {}): Inspector {
  if (!(host instanceof HTMLElement)) refuse('The host', 'an element of the page', host)
  simulationOf(ai)
  checkKeys('The options of mountInspector', options, ['budgetMs', 'onSelect'])
  checkOptional('onSelect', options.onSelect, 'function')
  const costs = new CostPanel(ai, checkPositive('budgetMs', options.budgetMs ?? 1000 / 60))
  const panel = new AgentPanel(ai, options.onSelect)
  const removeStyles = addStyles(host)
  host.append(panel.element, costs.element)
  const update = (): void => {
    // After `destroyAi` the panels keep their last picture.
    if (!findSimulation(ai)) return
    panel.update()
    costs.update()
  }
  const timer = setInterval(update, REFRESH_MS)
  update()
  return {
    get selected() {
      return panel.selected
    },
    select: (ref) => panel.select(ref),
    selectAt(point, slack) {
      panel.select(agentAt(ai, point, slack))
      return panel.selected
    },
    reportRender: (milliseconds) => void (costs.renderTime = milliseconds),
    destroy() {
      clearInterval(timer)
      for (const part of [panel, costs]) {
        part.destroy()
        part.element.remove()
      }
      removeStyles()
    },
  }
}
