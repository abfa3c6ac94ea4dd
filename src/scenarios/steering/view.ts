import { inspect } from '../../debug/index.js'
import { agent, type Agent, type Ai, isAlive, parametersOf, type Point, type Ref } from '../../index.js'
import type { Frame, View } from '../../workbench/index.js'
import { CAPTIONS } from './captions.js'
import { CENTRE, everyStar, STAGE } from './cast.js'
import { parameters, sceneOf } from './parameters.js'
import { whirlpool } from './scenes.js'

const COLOR = '#7fe0a8'
const FIELD_SPACING = 50
/** Among many, only so many have their neighbourhood drawn. */
const NEIGHBOURHOODS = 3

/** A behaviour's data, as `inspect` gives it. */
type Data = Readonly<Record<string, number>>
type Sketch = (frame: Frame, a: Agent, data: Data) => void

function placeOf(ai: Ai, ref: number): Agent | undefined {
  return isAlive(ai, ref as Ref) ? agent(ai, ref as Ref) : undefined
}

function drawGoal({ below, pixel }: Frame, from: Point, goal: Point | undefined, ...ranges: number[]): void {
  if (!goal) return
  below.moveTo(from.x, from.y).lineTo(goal.x, goal.y).stroke({ color: COLOR, alpha: 0.25, width: pixel })
  for (const radius of [5 * pixel, ...ranges.filter((range) => range > 0 && range < STAGE.width)])
    below.circle(goal.x, goal.y, radius).stroke({ color: COLOR, alpha: 0.6, width: 1.5 * pixel })
}

const towardsPoint: Sketch = (frame, a, { x, y, within, range }) => drawGoal(frame, a, { x, y }, within, range)
const towardsTarget: Sketch = (frame, a, { target, within, range, min, max }) =>
  drawGoal(frame, a, placeOf(a.ai, target), within, range, min, max)
const towardsSlot: Sketch = (frame, a, { leader: ref, x, y }) => {
  const leader = placeOf(a.ai, ref)
  const { x: cosine = 1, y: sine = 0 } = leader?.heading ?? {}
  drawGoal(
    frame,
    a,
    leader && { x: leader.x + x * cosine - y * sine, y: leader.y + x * sine + y * cosine },
    1.4 * a.radius,
  )
}
const neighbourhood: Sketch = (frame, a) => {
  if (a.self <= NEIGHBOURHOODS) drawGoal(frame, a, a, a.ai.components.Steering.neighborRadius[a.entity])
}

const SKETCHES: Record<string, Sketch | undefined> = {
  seek: towardsPoint,
  flee: towardsPoint,
  arrive: towardsPoint,
  pursue: towardsTarget,
  evade: towardsTarget,
  face: towardsTarget,
  matchVelocity: towardsTarget,
  keepDistance: towardsTarget,
  offsetPursuit: towardsSlot,
  joinFormation: towardsSlot,
  separate: neighbourhood,
  align: neighbourhood,
  interpose: (frame, a, { first, second }) => [first, second].forEach((ref) => drawGoal(frame, a, placeOf(a.ai, ref))),
  spring: (frame, a) => drawGoal(frame, a, CENTRE),
}

function drawField({ ai, below, pixel }: Frame): void {
  const flow = { x: 0, y: 0 }
  for (let x = FIELD_SPACING / 2; x < STAGE.width; x += FIELD_SPACING) {
    for (let y = FIELD_SPACING / 2; y < STAGE.height; y += FIELD_SPACING) {
      whirlpool.sample(x, y, flow, ai)
      const scale = (0.5 * FIELD_SPACING) / (Math.hypot(flow.x, flow.y) || 1)
      below
        .moveTo(x, y)
        .lineTo(x + flow.x * scale, y + flow.y * scale)
        .circle(x + flow.x * scale, y + flow.y * scale, 1.5 * pixel)
    }
  }
  below.stroke({ color: COLOR, alpha: 0.35, width: pixel })
}

function drawInfluences(frame: Frame): void {
  const { ai, below, pixel } = frame
  const { scene } = parametersOf(ai, parameters)
  const { line } = sceneOf(ai)
  const stars = everyStar(ai).map(
    (a) => [a, inspect(ai, a.self).behaviorData as Record<string, Data | undefined>] as const,
  )
  if (line)
    below
      .poly([...line])
      .stroke({ color: COLOR, alpha: 0.2, width: stars[0]?.[1].stayOnPath?.width ?? 2 * pixel, join: 'round' })
  if (scene === 'followFlow') drawField(frame)
  for (const [a, behaviors] of stars)
    for (const [name, data = {}] of Object.entries(behaviors)) SKETCHES[name]?.(frame, a, data)
}

export const view: View = {
  overlays: [
    'forces',
    'hiding',
    'paths',
    { title: 'What they steer by', legend: 'Goals, ranges, slots and fields', color: COLOR, draw: drawInfluences },
  ],
  caption({ ai }) {
    const [text, code] = CAPTIONS[parametersOf(ai, parameters).scene]
    return { text, code }
  },
  readouts: () => [],
}
