import type { Ai } from '../../../components/ai.js'
import type { Rectangle } from '../../../components/level.js'
import { nextRandom, seedStream } from '../../../systems/math/index.js'
import { agent, listAgents } from '../../api/agents.js'
import type { Input } from '../../api/scenario.js'
import type { Run } from '../../runs/run.js'

/** Agents' streams count up from 1, the world's is 0 and the level's is -1. */
const INPUT_STREAM = -2
/** Most inputs come in bursts. The long gaps let a scripted player take over, and let things come to rest. */
const USUAL_GAP_SECONDS = 2
const LONGEST_GAP_SECONDS = 25
const LONG_GAP_SHARE = 0.1
/** Without bounds, places are drawn from the box round the agents, widened by this many of their radii. */
const MARGIN_RADII = 20

function areaOf(ai: Ai): Rectangle {
  if (ai.level.bounds) return ai.level.bounds
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity]
  for (const { x, y, radius } of listAgents(ai).map((ref) => agent(ai, ref))) {
    const margin = MARGIN_RADII * radius
    ;[left, top] = [Math.min(left, x - margin), Math.min(top, y - margin)]
    ;[right, bottom] = [Math.max(right, x + margin), Math.max(bottom, y + margin)]
  }
  return left < right
    ? { x: left, y: top, width: right - left, height: bottom - top }
    : { x: 0, y: 0, width: 1, height: 1 }
}

/** A player who presses anything. Returns the function that gives this tick's input, if there is one. */
export function randomPlayer({ ai, scenario }: Run): () => Required<Input> | undefined {
  const stream = Int32Array.of(seedStream(ai.seed, INPUT_STREAM))
  const draw = (): number => nextRandom(stream, 0)
  const drawGap = (): number =>
    Math.ceil(draw() * (draw() < LONG_GAP_SHARE ? LONGEST_GAP_SECONDS : USUAL_GAP_SECONDS) * ai.tickRate)
  const actions = Object.keys(scenario.inputs ?? {}).sort()
  let due = Math.ceil(draw() * ai.tickRate)
  return () => {
    if (ai.tick < due || actions.length === 0) return undefined
    due = ai.tick + drawGap()
    const action = actions[Math.floor(draw() * actions.length)]
    // The workbench sends `move` as a direction from the arrow keys, and every other input with a place.
    if (action === 'move') return { action, x: Math.floor(draw() * 3) - 1, y: Math.floor(draw() * 3) - 1 }
    const { x, y, width, height } = areaOf(ai)
    return { action, x: x + draw() * width, y: y + draw() * height }
  }
}
