// Behaviours for groups, and those that avoid things.
import { type Agent, type Ai, directionOf, random, type SteeringOptions } from 'prowl-ecs'
import { at, INK, MIDDLE, orbit, oval, patrol, sends, times, tour, WRAPPED } from './props.js'
import { createStage, GOLD, type Scene, spawn } from './scene.js'

/** Small agents, strewn over a share of the stage and moving every way. */
function strew(ai: Ai, count: number, share: number, steering: SteeringOptions): Agent[] {
  return times(count, () => {
    const [x, y] = [MIDDLE.x + 460 * share * (random(ai) - 0.5), MIDDLE.y + 200 * share * (random(ai) - 0.5)]
    const a = spawn(ai, x, y, { radius: 4, steering })
    a.heading = directionOf(2 * Math.PI * random(ai))
    return a
  })
}

export function separate(): Scene {
  const ai = createStage()
  const crowd = strew(ai, 40, 0.08, { maxSpeed: 30, neighborRadius: 30 })
  for (const a of crowd) {
    // #region separate
    a.steer.separate()
    // #endregion
  }
  return {
    ai,
    seconds: 6,
    click: ({ x, y }) => crowd.forEach((a) => a.teleport(at(x + 10 * a.random(), y + 10 * a.random()))),
    caption: () => 'Click to pile them up.',
  }
}

export function align(): Scene {
  const ai = createStage({ level: WRAPPED })
  for (const a of strew(ai, 60, 1, { maxSpeed: 50, neighborRadius: 70 })) {
    // #region align
    a.steer.wander({ weight: 0.3 })
    a.steer.align()
    // #endregion
  }
  return { ai, seconds: 12, caption: () => 'They start out every way, and fall into step.' }
}

export function cohere(): Scene {
  const ai = createStage({ level: WRAPPED })
  for (const a of strew(ai, 50, 1, { maxSpeed: 40, neighborRadius: 60 })) {
    // #region cohere
    a.steer.wander()
    a.steer.cohere({ weight: 2 })
    // #endregion
  }
  return { ai, seconds: 10, caption: () => 'They start out scattered, and gather.' }
}

export function offsetPursuit(): Scene {
  const ai = createStage()
  const leader = patrol(ai, oval(160, 65), 45, { kind: GOLD })
  const a = spawn(ai, 340, 60, { steering: { maxSpeed: 110 } })
  // #region offsetPursuit
  a.steer.offsetPursuit(leader.self, { x: -15, y: 25 })
  // #endregion
  return { ai, click: sends(leader), caption: () => 'Click to send the leader.' }
}

export function joinFormation(): Scene {
  const ai = createStage()
  const leader = patrol(ai, oval(150, 55), 40, { kind: GOLD })
  for (const a of strew(ai, 6, 0.6, { maxSpeed: 120 })) {
    // #region joinFormation
    a.steer.joinFormation(leader.self, { shape: 'wedge', spacing: 18 })
    // #endregion
  }
  return { ai, click: sends(leader), caption: () => 'Click to send the leader.' }
}

export function avoidObstacles(): Scene {
  const rocks = [at(140, 105), at(240, 65), at(245, 150), at(340, 115)]
  const ai = createStage({ level: { obstacles: rocks.map((rock) => ({ shape: 'circle', ...rock, radius: 24 })) } })
  const a = spawn(ai, 30, 110, { steering: { maxSpeed: 100 } })
  const scene = tour(ai, 5.5, [at(450, 110), at(30, 100)], (point) => {
    // #region avoidObstacles
    a.steer.arrive(point)
    a.steer.avoidObstacles()
    // #endregion
  })
  return { ...scene, caption: () => 'Click to send it.' }
}

export function avoidWalls(): Scene {
  const corners = times(7, (index) => orbit((index * Math.PI) / 3, 220, 115))
  const ai = createStage({ level: { obstacles: [{ shape: 'wall', points: corners.map(({ x, y }) => [x, y]) }] } })
  for (const a of strew(ai, 10, 0.5, { maxSpeed: 70 })) {
    // #region avoidWalls
    a.steer.wander()
    a.steer.avoidWalls()
    // #endregion
  }
  return { ai }
}

export function avoidAgents(): Scene {
  const ai = createStage()
  for (let index = 0; index < 14; index++) {
    const angle = (index * Math.PI) / 7
    const [{ x, y }, opposite] = [orbit(angle, 130, 95), orbit(angle + Math.PI, 130, 95)]
    const a = spawn(ai, x, y)
    // #region avoidAgents
    a.steer.arrive(opposite)
    a.steer.avoidAgents()
    // #endregion
  }
  return { ai, seconds: 5.5, caption: () => 'Each crosses to the other side.' }
}

export function keepInBounds(): Scene {
  const ai = createStage()
  for (const a of strew(ai, 10, 0.4, { maxSpeed: 60 })) {
    // #region keepInBounds
    a.steer.wander()
    a.steer.keepInBounds({ area: { x: 110, y: 35, width: 260, height: 150 } })
    // #endregion
  }
  return {
    ai,
    draw: (pen) => Object.assign(pen, { strokeStyle: INK.green, lineWidth: 1 }).strokeRect(110, 35, 260, 150),
  }
}
