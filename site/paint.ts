// Draws any small world on a plain canvas.
import {
  type Agent,
  agent,
  type Ai,
  hasLineOfSight,
  isDoorOpen,
  listAgents,
  type Obstacle,
  type Point,
} from 'prowl-ecs'
import { inspect } from 'prowl-ecs/debug'
import { pathOf } from 'prowl-ecs/navigation'

type Pen = CanvasRenderingContext2D
type Points = readonly (readonly [number, number])[]

/** By the lowest bit of a kind. */
const COLORS = ['#58a6ff', '#ff7b72', '#ffc857', '#7ee787', '#d2a8ff']
const CONE_RAYS = 180
/** In a larger crowd, cones, paths and names would hide the agents. */
const MOST_ANNOTATED = 12

const colorOf = ({ kind }: Agent): string => COLORS[(31 - Math.clz32(kind & -kind)) % COLORS.length] ?? '#9aa7b8'
const lineThrough = (points: Points): Path2D => new Path2D(`M${points.join('L')}`)

function outlineOf(obstacle: Obstacle): Path2D {
  if (obstacle.shape !== 'circle') return lineThrough(obstacle.points)
  const circle = new Path2D()
  circle.arc(obstacle.x, obstacle.y, obstacle.radius, 0, 2 * Math.PI)
  return circle
}

function stroke(pen: Pen, path: Path2D, strokeStyle: string, lineWidth: number, dashes: number[] = []): void {
  Object.assign(pen, { strokeStyle, lineWidth }).setLineDash(dashes)
  pen.stroke(path)
  pen.setLineDash([])
}

function fill(pen: Pen, path: Path2D, fillStyle: string): void {
  Object.assign(pen, { fillStyle }).fill(path)
}

function paintLevel(pen: Pen, ai: Ai): void {
  const { zones, obstacles, doors, links } = ai.level
  for (const { points, visibility } of zones)
    fill(pen, lineThrough(points), visibility === undefined ? '#4a3b28' : '#0a0e14')
  for (const obstacle of obstacles) {
    const color = obstacle.blocksSight === false ? '#24507a' : '#46566e'
    if (obstacle.shape === 'wall') stroke(pen, outlineOf(obstacle), color, 3)
    else fill(pen, outlineOf(obstacle), color)
  }
  for (const { id, points } of doors) stroke(pen, lineThrough(points), '#c98b4b', 3, isDoorOpen(ai, id) ? [2, 5] : [])
  for (const { from, to } of links)
    stroke(
      pen,
      lineThrough([
        [from.x, from.y],
        [to.x, to.y],
      ]),
      '#d2a8ff',
      1.5,
      [5, 4],
    )
}

/** Where sight ends in one direction. A `raycast` would also stop at what can be seen across, such as water. */
function endOfSight(a: Agent, angle: number, reach: number): Point {
  const { ai, x, y } = a
  const along = (distance: number): Point => ({ x: x + distance * Math.cos(angle), y: y + distance * Math.sin(angle) })
  let [clear, blocked] = [0, reach]
  for (let distance = reach; blocked - clear > 1; distance = (clear + blocked) / 2) {
    if (hasLineOfSight(ai, a, along(distance))) clear = distance
    else blocked = distance
  }
  return along(clear)
}

function paintCone(pen: Pen, a: Agent): void {
  const { range, coneCosine } = a.ai.components.Perception
  const [reach, half] = [Math.min(range[a.entity], 1000), Math.acos(Math.max(coneCosine[a.entity], -1))]
  if (!(reach > 0)) return
  const rim = Array.from({ length: CONE_RAYS + 1 }, (_, ray) => {
    const angle = Math.atan2(a.heading.y, a.heading.x) + half * ((2 * ray) / CONE_RAYS - 1)
    const { x, y } = endOfSight(a, angle, reach)
    return [x, y] as const
  })
  fill(pen, lineThrough([[a.x, a.y], ...rim]), `${colorOf(a)}22`)
}

/** Its machine's state, or else the actions that its trees are running. */
function activityOf({ ai, self, state }: Agent): string {
  return (
    state ||
    Object.values(inspect(ai, self).extensions)
      .flatMap(({ running = [] }) => running as string[])
      .join(', ')
  )
}

export function paint(pen: Pen, ai: Ai): void {
  const agents = listAgents(ai).map((ref) => agent(ai, ref))
  const annotated = agents.length <= MOST_ANNOTATED ? agents : []
  paintLevel(pen, ai)
  for (const a of annotated) {
    paintCone(pen, a)
    stroke(pen, lineThrough([a, ...pathOf(a)].map(({ x, y }) => [x, y])), `${colorOf(a)}88`, 1, [3, 3])
  }
  for (const a of agents) {
    const { x, y, radius, heading } = a
    fill(pen, outlineOf({ shape: 'circle', x, y, radius }), colorOf(a))
    if (a.maxSpeed > 0)
      stroke(
        pen,
        lineThrough([
          [x, y],
          [x + radius * heading.x, y + radius * heading.y],
        ]),
        '#10151d',
        2,
      )
  }
  Object.assign(pen, { font: '10px system-ui, sans-serif', textAlign: 'center', fillStyle: '#d7dfe9' })
  for (const a of annotated) pen.fillText(activityOf(a), a.x, a.y - a.radius - 4)
}
