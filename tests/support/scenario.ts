import { agent, listAgents } from 'prowl-ecs'
import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import { record } from './world'

/** A scenario with handles on its agents, in order of creation, and a log of their moves. */
export function stage(name, parameters = {}, level = undefined, seed = 1) {
  const run = startScenario(scenarios[name], { parameters, level, seed })
  const { ai } = run
  const events = record(ai, 'transition')
  const movesOf = ({ self }) => events.filter((event) => event.agent === self && event.from !== '')
  return {
    run,
    ai,
    all: listAgents(ai).map((ref) => agent(ai, ref)),
    events,
    messages: record(ai, 'message'),
    movesOf,
    lastMove: (a) =>
      movesOf(a)
        .map(({ from, to }) => `${from}>${to}`)
        .at(-1),
  }
}

/** Puts an agent somewhere, at rest and facing east or west. */
export function put(a, x, y, facing = 1) {
  a.teleport({ x, y })
  a.stop()
  a.heading = { x: facing, y: 0 }
}
