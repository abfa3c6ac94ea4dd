// Questions about what is near, and what is in view.
import { agent, agentsIn, type Ai, hasLineOfSight, NONE, type Point, raycast } from 'prowl-ecs'
import { at, cross, INK, line, MIDDLE, orbit, oval, patrol, ring, secondsOf, sends, times } from './props.js'
import { block, BLUE, createStage, RED, type Scene, spawn } from './scene.js'

const COVER = { obstacles: [block(140, 60, 30, 50), block(310, 110, 30, 50)] }

function wanderers(ai: Ai, count: number): void {
  const steering = { maxSpeed: 25, always: { wander: true, keepInBounds: true, avoidObstacles: true } }
  for (const { x, y } of times(count, (index) => orbit(2.4 * index, 60 + ((index * 53) % 160), 90)))
    spawn(ai, x, y, { kind: RED, radius: 5, steering })
}

export function raycastQuery(): Scene {
  const ai = createStage({ level: COVER })
  const a = spawn(ai, MIDDLE.x, MIDDLE.y)
  let clicked: Point | undefined
  wanderers(ai, 10)
  return {
    ai,
    draw(pen) {
      const aim = clicked ?? orbit(secondsOf(ai) / 2, 300, 300)
      // #region raycastQuery
      const hit = raycast(ai, a, aim, { kinds: RED, ignore: a.self })
      // #endregion
      line(pen, [a, hit ?? aim], INK.gold)
      if (hit) ring(pen, hit, 4, INK.gold)
      if (hit && hit.ref !== NONE) ring(pen, agent(ai, hit.ref), 10, INK.plain)
    },
    click: (place) => (clicked = place),
    caption: () => 'Click to aim.',
  }
}

export function agentsInQuery(): Scene {
  const ai = createStage()
  let clicked: Point | undefined
  wanderers(ai, 40)
  return {
    ai,
    draw(pen) {
      const { x, y } = clicked ?? orbit(secondsOf(ai) / 2, 140, 50)
      // #region agentsInQuery
      const caught = agentsIn(ai, { x, y, radius: 55 }, RED)
      // #endregion
      ring(pen, at(x, y), 55, INK.gold)
      for (const ref of caught) ring(pen, agent(ai, ref), 9, INK.plain)
    },
    click: (place) => (clicked = place),
    caption: () => 'Click to place the circle.',
  }
}

export function nearAndBest(): Scene {
  const ai = createStage()
  const a = patrol(ai, oval(140, 45), 40, { kind: BLUE })
  wanderers(ai, 30)
  return {
    ai,
    draw(pen) {
      // #region nearAndBest
      const others = a.near(80, RED)
      const nearest = a.best(80, RED, (other) => -a.distanceTo(other))
      // #endregion
      ring(pen, a, 80)
      for (const ref of others) ring(pen, agent(ai, ref), 9, INK.plain)
      if (nearest !== NONE) line(pen, [a, agent(ai, nearest)], INK.gold, 2)
    },
    click: sends(a),
    caption: () => 'The line leads to the best. Click to send blue.',
  }
}

export function canSeeQuery(): Scene {
  const ai = createStage({ level: COVER })
  const a = patrol(ai, oval(170, 85), 45, { kind: BLUE, perception: { range: 190, fov: 1.8 } })
  const points = times(24 * 11, (index) => at(10 + 20 * (index % 24), 10 + 20 * Math.floor(index / 24)))
  return {
    ai,
    draw(pen) {
      // #region canSeeQuery
      const inView = points.filter((point) => a.canSee(point))
      // #endregion
      for (const point of points) ring(pen, point, 0.5)
      for (const point of inView) ring(pen, point, 2, INK.gold)
    },
    click: sends(a),
    caption: () => 'Click to send it.',
  }
}

export function hasLineOfSightQuery(): Scene {
  const ai = createStage({ level: COVER })
  const walker = patrol(ai, oval(190, 90), 70)
  let lamp = MIDDLE
  return {
    ai,
    draw(pen) {
      // #region hasLineOfSightQuery
      const isClear = hasLineOfSight(ai, lamp, walker)
      // #endregion
      line(pen, [lamp, walker], isClear ? INK.green : INK.red, 1.5)
      cross(pen, lamp)
    },
    click: (place) => (lamp = place),
    caption: () => 'Green is clear, and red is blocked. Click to move the point.',
  }
}
