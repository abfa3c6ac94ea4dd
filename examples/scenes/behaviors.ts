// Behaviours that lead one agent to something, or away from it.
import { defineFlowField, type Point } from 'prowl-ecs'
import { at, cross, INK, line, MIDDLE, oval, patrol, ring, sends, times, tour, trail, WRAPPED } from './props.js'
import { block, BLUE, createStage, GOLD, RED, type Scene, spawn } from './scene.js'

const STOPS = [at(380, 70), at(120, 150), at(320, 160), at(140, 60)]

export function seek(): Scene {
  const ai = createStage()
  const a = spawn(ai, 60, 170, { steering: { maxSpeed: 130, maxForce: 190 } })
  const scene = tour(ai, 5, STOPS, (point) => {
    // #region seek
    a.steer.seek(point)
    // #endregion
  })
  return { ...scene, caption: () => 'Click to move the point.' }
}

export function arrive(): Scene {
  const ai = createStage()
  const a = spawn(ai, 60, 170, { steering: { maxSpeed: 130, maxForce: 190 } })
  const scene = tour(ai, 4, STOPS, (point) => {
    // #region arrive
    a.steer.arrive(point)
    // #endregion
  })
  return { ...scene, caption: () => (a.arrived ? 'It has arrived.' : 'Click to send it.') }
}

export function flee(): Scene {
  const ai = createStage()
  const crowd = times(55, (index) => spawn(ai, 40 + 40 * (index % 11), 30 + 40 * Math.floor(index / 11), { radius: 5 }))
  let danger = MIDDLE
  const scene = tour(ai, 2, [MIDDLE, ...STOPS], (point) => {
    danger = point
    for (const a of crowd) {
      // #region flee
      a.steer.flee(point, { range: 70 })
      // #endregion
    }
  })
  return {
    ...scene,
    seconds: 10,
    draw(pen) {
      cross(pen, danger, INK.red)
      ring(pen, danger, 70, INK.red)
    },
    caption: () => 'Click to scare them.',
  }
}

export function pursue(): Scene {
  const ai = createStage()
  const [a, prey] = [spawn(ai, 60, 40), patrol(ai, oval(), 85)]
  // #region pursue
  a.steer.pursue(prey.self, { within: 20 })
  // #endregion
  return { ai, ...trail(a), click: sends(prey), caption: () => 'Blue is slower, and cuts corners. Click to send red.' }
}

export function evade(): Scene {
  const ai = createStage()
  const a = spawn(ai, 240, 100, { steering: { maxSpeed: 90, always: { keepInBounds: true } } })
  const hunter = spawn(ai, 140, 130, { kind: RED, steering: { maxSpeed: 50 } })
  hunter.steer.pursue(a.self)
  // #region evade
  a.steer.evade(hunter.self, { range: 90 })
  // #endregion
  return { ai, ...trail(a), click: (place) => hunter.teleport(place), caption: () => 'Click to put the hunter there.' }
}

export function pursueNearest(): Scene {
  const ai = createStage()
  const a = spawn(ai, 60, 110, { perception: { range: 400, watches: GOLD } })
  const food = times(6, (index) =>
    spawn(ai, 110 + 60 * index, 30 + ((index * 70) % 170), { kind: GOLD, radius: 4, steering: undefined }),
  )
  // #region pursueNearest
  a.steer.pursueNearest(GOLD)
  // #endregion
  return {
    ai,
    tick() {
      for (const bite of food) if (a.touches(bite.self)) bite.teleport(at(20 + 440 * a.random(), 20 + 180 * a.random()))
    },
    click: (place) => food[0].teleport(place),
    caption: () => 'Click to put food there.',
  }
}

export function evadeNearest(): Scene {
  const ai = createStage()
  const a = spawn(ai, 240, 110, {
    perception: { range: 80 },
    steering: { maxSpeed: 100, always: { keepInBounds: true } },
  })
  const hunters = [at(150, 60), at(150, 170), at(350, 110)].map(({ x, y }) =>
    spawn(ai, x, y, { kind: RED, solid: true, steering: { maxSpeed: 35 } }),
  )
  for (const hunter of hunters) hunter.steer.pursue(a.self)
  // #region evadeNearest
  a.steer.evadeNearest(RED)
  // #endregion
  return { ai, click: (place) => hunters[0].teleport(place), caption: () => 'Click to put a hunter there.' }
}

export function hide(): Scene {
  const ai = createStage({
    level: { obstacles: [{ shape: 'circle', x: 190, y: 110, radius: 24 }, block(280, 90, 40, 40)] },
  })
  const hunter = patrol(ai, oval(200, 92), 50, { perception: { range: 500 } })
  const a = spawn(ai, 330, 50, { steering: { maxSpeed: 100 } })
  // #region hide
  a.steer.hide(hunter.self)
  // #endregion
  return {
    ai,
    click: sends(hunter),
    caption: () => `${hunter.sees(a.self) ? 'Seen' : 'Hidden'}. Click to send the hunter.`,
  }
}

export function keepDistance(): Scene {
  const ai = createStage()
  const [a, foe] = [spawn(ai, 240, 110), patrol(ai, [at(340, 110), at(130, 110)], 45)]
  // #region keepDistance
  a.steer.keepDistance(foe.self, { min: 60, max: 90 })
  // #endregion
  return {
    ai,
    draw: (pen) => [60, 90].forEach((radius) => ring(pen, foe, radius)),
    click: sends(foe),
    caption: () => `They are ${Math.round(a.distanceTo(foe.self))} apart. Click to send red.`,
  }
}

export function interpose(): Scene {
  const ai = createStage()
  const ward = patrol(ai, [at(60, 40), at(90, 180)], 35, { kind: GOLD })
  const [a, foe] = [spawn(ai, 200, 200), patrol(ai, [at(420, 190), at(420, 30), at(250, 60)])]
  // #region interpose
  a.steer.interpose(ward.self, foe.self)
  // #endregion
  return { ai, draw: (pen) => line(pen, [ward, foe]), click: sends(foe), caption: () => 'Click to send red.' }
}

export function face(): Scene {
  const ai = createStage()
  const a = patrol(ai, [at(190, 110), at(290, 110)], 25, { kind: BLUE, perception: { range: 220, fov: 0.3 } })
  const foe = patrol(ai, oval(), 80)
  // #region face
  a.steer.face(foe.self)
  // #endregion
  return { ai, click: sends(foe), caption: () => 'Click to send red.' }
}

export function matchVelocity(): Scene {
  const ai = createStage()
  const leader = patrol(ai, [at(60, 60), at(160, 60), at(110, 160)])
  for (const a of times(3, (index) => spawn(ai, 140 + 80 * index, 60))) {
    // #region matchVelocity
    a.steer.matchVelocity(leader.self)
    // #endregion
  }
  return { ai, click: sends(leader), caption: () => 'They copy red. Click to send it.' }
}

export function wander(): Scene {
  const ai = createStage()
  const a = spawn(ai, 140, 110)
  // #region wander
  a.steer.wander({ turnRate: 2 })
  a.steer.keepInBounds()
  // #endregion
  return { ai, ...trail(a), seconds: 60 }
}

export function followPath(): Scene {
  const ai = createStage()
  const a = spawn(ai, 30, 190, { steering: { maxSpeed: 100 } })
  const points = [at(70, 50), at(240, 90), at(410, 40), at(380, 180), at(130, 170)]
  const follow = (): void => {
    // #region followPath
    a.steer.followPath(points, { mode: 'loop' })
    // #endregion
  }
  follow()
  return {
    ai,
    draw(pen) {
      line(pen, [...points, points[0]])
      for (const point of points) cross(pen, point)
    },
    click(place) {
      points.push(place)
      follow()
    },
    caption: () => 'Click to add a point.',
  }
}

export function stayOnPath(): Scene {
  const ai = createStage()
  const road = oval(170, 70)
  for (const a of times(8, (index) => spawn(ai, road[2 * index].x, road[2 * index].y, { radius: 5 }))) {
    // #region stayOnPath
    a.steer.wander()
    a.steer.stayOnPath(road, { width: 40, closed: true })
    // #endregion
  }
  return { ai, draw: (pen) => line(pen, [...road, road[0], road[1]], '#ffffff14', 40) }
}

export function followFlow(): Scene {
  // #region followFlow
  const river = defineFlowField({
    name: 'river',
    sample: (x, _y, flow) => void Object.assign(flow, { x: 1, y: Math.sin((x * Math.PI) / 120) }),
  })
  const ai = createStage({ level: WRAPPED, extensions: [river] })
  const leaves = times(30, (index) => spawn(ai, 16 * index, (index * 67) % 220, { radius: 4 }))
  for (const a of leaves) a.steer.followFlow(river)
  // #endregion
  const marks = times(24 * 7, (index): Point[] => {
    const { x, y } = at(6 + 20 * (index % 24), 20 + 30 * Math.floor(index / 24))
    return [at(x, y), at(x + 8, y + 8 * Math.sin((x * Math.PI) / 120))]
  })
  return {
    ai,
    draw: (pen) => marks.forEach((mark) => line(pen, mark)),
    click: (place) => void spawn(ai, place.x, place.y, { kind: GOLD, radius: 4 }).steer.followFlow(river),
    caption: () => 'Click to drop a leaf.',
  }
}
