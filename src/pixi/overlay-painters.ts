import type { Graphics } from 'pixi.js'
import type { Point } from '../../components/body.js'
import { Flag, Segment } from '../../components/flags.js'
import type { Rectangle, Vertex } from '../../components/level.js'
import type { Agents } from '../../systems/core/index.js'
import { Probe } from '../../systems/math/index.js'
import { isOnFloor, movesOf, outlineOf, pickFloor, sweep } from '../../systems/obstacles/index.js'
import { memoriesOf } from '../../systems/perception/index.js'
import { rotationOf, traceShape } from '../../systems/render/index.js'
import { hasBuiltIn, isOn } from '../../systems/steering/index.js'
import { PALETTE } from '../debug/markup.js'
import type { Area } from '../index.js'
import type { Systems } from '../simulation/simulation.js'

/** What a painter works with. `pixel` is the size of one screen pixel in world units. */
export interface Easel extends Systems {
  readonly agents: Agents
  readonly pen: Graphics
  readonly pixel: number
  readonly view: Rectangle
  readonly floor: number | undefined
  /** The entities in view, as many as can usefully be drawn. */
  readonly entities: readonly number[]
  /** The selected one alone, or with no selection the same as `entities`. */
  readonly featured: readonly number[]
  /** Its entity, or 0. */
  readonly selected: number
  placeOf(entity: number): Point
  label(text: string, x: number, y: number, color: string): void
}

const CONE_RAYS = 72
export const MAX_CONES = 24
const MAX_GRID_LINES = 200
const MAX_POLYGONS = 4000
const MAX_ZONES = 500

const lower = (first: number, second: number): number => Math.min(first, second)
const higher = (first: number, second: number): number => Math.max(first, second)

export function isInView({ x, y, width, height }: Rectangle, atX: number, atY: number): boolean {
  return atX >= x && atY >= y && atX <= x + width && atY <= y + height
}

/** The box round some points, as left, right, top and bottom, if any of it is in view. */
function boxInView(view: Rectangle, points: readonly Vertex[]): number[] | undefined {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)]
  const box = [xs, ys].flatMap((values) => [values.reduce(lower), values.reduce(higher)])
  const [left, right, top, bottom] = box
  return right < view.x || left > view.x + view.width || bottom < view.y || top > view.y + view.height ? undefined : box
}

export function paintSight({ senses, pen, pixel, featured, placeOf, view }: Easel, color: string): void {
  const { segments, flags, floors } = senses.space.terrain.geometry
  const probe = new Probe()
  for (const entity of featured.filter((candidate) => senses.Body.flags[candidate] & Flag.Senses).slice(0, MAX_CONES)) {
    const { x, y } = placeOf(entity)
    const range = Math.min(senses.Perception.range[entity], 4 * (view.width + view.height))
    const half = Math.acos(Math.max(-1, senses.Perception.coneCosine[entity]))
    Object.assign(probe, { x, y, toX: x, toY: y, radius: range })
    const near = segments.found
      .slice(0, segments.gather(probe))
      .filter((segment) => flags[segment] & Segment.Opaque && floors[segment] === senses.floors.of(entity))
    const points = half < Math.PI ? [x, y] : []
    for (let ray = 0; ray <= CONE_RAYS; ray++) {
      const angle = rotationOf(senses, entity) + half * ((2 * ray) / CONE_RAYS - 1)
      Object.assign(probe, { toX: x + Math.cos(angle) * range, toY: y + Math.sin(angle) * range, radius: range * 1e-6 })
      sweep(segments.capsules, near, near.length, probe)
      points.push(x + (probe.toX - x) * probe.time, y + (probe.toY - y) * probe.time)
    }
    pen.poly(points).fill({ color, alpha: 0.09 }).stroke({ color, alpha: 0.4, width: pixel })
  }
}

export function drawArrow({ pen, pixel }: Easel, from: Point, acrossX: number, acrossY: number, color: string): void {
  const size = Math.hypot(acrossX, acrossY)
  if (!(size > 3 * pixel)) return
  const [x, y] = [from.x + acrossX, from.y + acrossY]
  const [backX, backY] = [(acrossX / size) * 6 * pixel, (acrossY / size) * 6 * pixel]
  pen.moveTo(from.x, from.y).lineTo(x, y)
  pen
    .moveTo(x - backX - backY / 2, y - backY + backX / 2)
    .lineTo(x, y)
    .lineTo(x - backX + backY / 2, y - backY - backX / 2)
  pen.stroke({ color, width: 2 * pixel })
}

/** The full force is five radii long. */
export function paintForces(easel: Easel, color: string): void {
  const { Steering, Body } = easel.steering
  for (const entity of easel.entities) {
    const scale = (5 * Body.radius[entity]) / Steering.maxForce[entity]
    drawArrow(easel, easel.placeOf(entity), Steering.forceX[entity] * scale, Steering.forceY[entity] * scale, color)
  }
}

export function paintPaths({ steering, pen, pixel, entities, placeOf }: Easel, color: string): void {
  if (!hasBuiltIn(steering.switches, 'followPath')) return
  const { columns } = steering.switches.builtIn.followPath.store
  for (const entity of entities) {
    const all = isOn(steering.switches.builtIn.followPath, entity)
      ? (columns.points[entity] as number[] | undefined)
      : undefined
    if (!all?.length) continue
    const { x, y } = placeOf(entity)
    const points = columns.mode[entity] === 0 ? [x, y, ...all.slice(2 * (columns.passed[entity] as number))] : all
    pen.poly(points, columns.mode[entity] === 1).stroke({ color, alpha: 0.8, width: 1.5 * pixel })
    for (let at = 2; at < points.length; at += 2) pen.circle(points[at], points[at + 1], 2.5 * pixel).fill(color)
  }
}

export function paintHiding({ steering, pen, pixel, entities, placeOf }: Easel, color: string): void {
  if (!hasBuiltIn(steering.switches, 'hide')) return
  const { x, y, covered } = steering.switches.builtIn.hide.store.columns as Record<string, Float32Array>
  for (const entity of entities) {
    if (!isOn(steering.switches.builtIn.hide, entity) || !covered[entity]) continue
    pen.regularPoly(x[entity], y[entity], 7 * pixel, 4).stroke({ color, width: 2 * pixel })
    pen
      .moveTo(placeOf(entity).x, placeOf(entity).y)
      .lineTo(x[entity], y[entity])
      .stroke({ color, alpha: 0.5, width: pixel })
  }
}

export function paintStimuli({ senses, pen, pixel, featured }: Easel, color: string): void {
  for (const { x, y, sense, rank, inView } of featured.flatMap((entity) => memoriesOf(senses, entity))) {
    const size = (4 + 10 * Math.min(1, rank)) * pixel
    if (sense === 'sound') pen.circle(x, y, size).circle(x, y, size / 2)
    else if (inView) continue
    else
      pen
        .moveTo(x - size / 2, y - size / 2)
        .lineTo(x + size / 2, y + size / 2)
        .moveTo(x + size / 2, y - size / 2)
        .lineTo(x - size / 2, y + size / 2)
    pen.stroke({ color, alpha: Math.min(1, 0.35 + rank), width: 2 * pixel })
  }
}

export function paintRooms({ floor, space, pen, pixel, view, label }: Easel, color: string): void {
  const touchesView = (part: Area): boolean => isOnFloor(part, floor) && boxInView(view, part.points) !== undefined
  for (const { id, points } of [...space.terrain.level.rooms, ...space.terrain.level.triggers]
    .filter(touchesView)
    .slice(0, 200)) {
    pen.poly(points.flat()).stroke({ color, alpha: 0.7, width: 1.5 * pixel })
    if (Math.abs(points[2][0] - points[0][0]) > 90 * pixel)
      label(
        id,
        points.reduce((sum, [x]) => sum + x, 0) / points.length,
        Math.min(...points.map(([, y]) => y)) + 34 * pixel,
        color,
      )
  }
  space.terrain.level.doors.forEach((door, number) => {
    if (touchesView(door))
      pen
        .poly(door.points.flat(), false)
        .stroke({ color, width: (space.saved.openDoors[0]?.[number] ? 1.5 : 7) * pixel })
    if (touchesView(door) && door.key !== undefined)
      label(`key ${door.key}`, door.points[0][0], door.points[0][1], color)
  })
}

/** Links, and the obstacles that can be broken or that stop only some. */
export function paintLinks(easel: Easel, color: string): void {
  const { space, pen, pixel, view, label } = easel
  const { links, obstacles } = pickFloor(space.terrain.level, easel.floor)
  for (const { id, from, to, oneWay } of links
    .filter((link) =>
      boxInView(
        view,
        [link.from, link.to].map(({ x, y }) => [x, y]),
      ),
    )
    .slice(0, MAX_ZONES)) {
    drawArrow(easel, from, to.x - from.x, to.y - from.y, color)
    if (!oneWay) drawArrow(easel, to, from.x - to.x, from.y - to.y, color)
    pen.circle(from.x, from.y, 5 * pixel).stroke({ color, width: 1.5 * pixel })
    label(id, from.x, from.y - 14 * pixel, color)
  }
  let room = MAX_ZONES
  for (const obstacle of obstacles) {
    const { blocks, breakCost } = obstacle
    const box = (blocks ?? breakCost) !== undefined && boxInView(view, outlineOf(obstacle))
    if (!box || room-- <= 0) continue
    traceShape(pen, obstacle).stroke({ color, alpha: 0.7, width: 1.5 * pixel })
    const text = breakCost === undefined ? `blocks ${blocks}` : `breaks for ${breakCost}`
    if (box[1] - box[0] + box[3] - box[2] > 120 * pixel)
      label(text, (box[0] + box[1]) / 2, (box[2] + box[3]) / 2, color)
  }
}

/** The mesh for the selected agent's radius, or for the middle one of those in view. */
export function paintMesh({ floor, agents, space, pen, pixel, view, featured }: Easel, color: string): void {
  const radii = featured.map((entity) => agents.Body.radius[entity]).sort((first, second) => first - second)
  let room = MAX_POLYGONS
  for (const make of space.cacheMakers.values()) make()
  for (const cache of space.terrain.caches.values()) {
    for (const points of cache.outlines?.(
      view,
      radii[radii.length >> 1] ?? 0,
      movesOf(space, featured[0] ?? 0),
      floor ?? 0,
    ) ?? []) {
      if (room-- <= 0) break
      pen.poly([...points])
    }
  }
  if (room < MAX_POLYGONS) pen.stroke({ color, alpha: 0.5, width: pixel })
}

export function paintZones({ floor, space, pen, pixel, view, label }: Easel, color: string): void {
  let room = MAX_ZONES
  for (const { points, speed, cost, affects, priority } of space.terrain.level.zones.filter((zone) =>
    isOnFloor(zone, floor),
  )) {
    const box = boxInView(view, points)
    if (!box) continue
    const [left, right, top, bottom] = box
    if (room-- === 0) return
    pen
      .poly(points.flat())
      .fill({ color, alpha: 0.15 })
      .stroke({ color, width: 1.5 * pixel })
    const facts = Object.entries({ speed, cost, affects, priority }).flatMap(([name, value]) =>
      value === undefined ? [] : `${name} ${value}`,
    )
    if (right - left > 60 * pixel) label(facts.join(' ').trim(), (left + right) / 2, (top + bottom) / 2, color)
  }
}

/** The cells of whichever system last sorted agents into the grid. */
export function paintGrid({ grid, pen, pixel, view }: Easel, color: string): void {
  if (grid.count === 0) return
  const cellsEach = Math.ceil((view.width * grid.slices + view.height) / grid.cellSize / MAX_GRID_LINES)
  const cellSize = grid.cellSize * cellsEach
  const cellWidth = cellSize / grid.slices
  for (let x = Math.ceil(view.x / cellWidth) * cellWidth; x < view.x + view.width; x += cellWidth)
    pen.moveTo(x, view.y).lineTo(x, view.y + view.height)
  for (let y = Math.ceil(view.y / cellSize) * cellSize; y < view.y + view.height; y += cellSize)
    pen.moveTo(view.x, y).lineTo(view.x + view.width, y)
  pen.stroke({ color, alpha: 0.35, width: pixel })
}

export function paintStates({ fsm, pen, pixel, entities, placeOf, label }: Easel): void {
  for (const entity of entities) {
    if (!(fsm.Body.flags[entity] & Flag.Thinks)) continue
    const { state } = fsm.states[fsm.FSMState.state[entity]]
    const color = PALETTE[state.index % PALETTE.length]
    const { x, y } = placeOf(entity)
    const reach = fsm.Body.radius[entity] * 1.5 + 2 * pixel
    if (entities.length <= 40) label(state.name, x, y - reach - 9 * pixel, color)
    else pen.circle(x, y, reach).stroke({ color, width: 1.5 * pixel })
  }
}
