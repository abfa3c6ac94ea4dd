// Questions and orders that plan a way on foot.
import { addObstacle, agent, claimsOn, hasLineOfSight, NONE, type Obstacle, type Point } from 'prowl-ecs'
import { findPath, goTo, goToTogether, navigatorOf, nearestByPath, searchFor, wouldBlock } from 'prowl-ecs/navigation'
import { findSpot } from 'prowl-ecs/tactics'
import {
  at,
  cross,
  INK,
  isEvery,
  label,
  line,
  MIDDLE,
  orbit,
  oval,
  patrol,
  ring,
  secondsOf,
  sends,
  times,
  tour,
} from './props.js'
import { block, BLUE, createStage, GOLD, RED, type Scene, spawn } from './scene.js'

const MAZE = { obstacles: [block(140, 0, 16, 150), block(300, 70, 16, 150)] }

export function findPathQuery(): Scene {
  const ai = createStage({ level: MAZE })
  const goal = patrol(ai, [at(440, 190), at(420, 30), at(220, 30), at(220, 190), at(220, 30), at(420, 30)], 60)
  let from = at(40, 40)
  return {
    ai,
    draw(pen) {
      // #region findPathQuery
      const { points, length } = findPath(navigatorOf(ai, 7), from, goal)
      // #endregion
      line(pen, [from, ...points], INK.gold, 1.5)
      cross(pen, from)
      label(pen, at(goal.x, goal.y - 11), `${Math.round(length)} on foot`)
    },
    click: (place) => (from = place),
    caption: () => 'Click to move the start.',
  }
}

export function goToOrder(): Scene {
  const ai = createStage({ level: MAZE })
  const a = spawn(ai, 40, 40, { steering: { maxSpeed: 120 } })
  const scene = tour(ai, 6, [at(430, 180), at(50, 50)], (point) => {
    // #region goToOrder
    goTo(a, point)
    // #endregion
  })
  return { ...scene, caption: () => 'Click to send it.' }
}

export function goToInSight(): Scene {
  const ai = createStage({ level: { obstacles: [block(200, 60, 80, 100)] } })
  const [a, foe] = [spawn(ai, 60, 110), patrol(ai, oval(100, 90), 40)]
  // #region goToInSight
  goTo(a, foe.self, { within: 200, inSight: true })
  // #endregion
  return {
    ai,
    draw(pen) {
      if (hasLineOfSight(ai, a, foe)) line(pen, [a, foe], INK.gold)
    },
    click: sends(foe),
    caption: () => 'Click to send red.',
  }
}

export function goToTogetherOrder(): Scene {
  const ai = createStage({ level: { obstacles: [block(230, 0, 16, 80), block(230, 140, 16, 80)] } })
  const squad = times(12, (index) => spawn(ai, 70 + 20 * (index % 4), 40 + 20 * Math.floor(index / 4), { solid: true }))
  const scene = tour(ai, 6.5, [at(380, 70), at(100, 160)], (point) => {
    // #region goToTogetherOrder
    goToTogether(squad, point)
    // #endregion
  })
  return { ...scene, caption: () => 'Click to send them.' }
}

export function nearestByPathQuery(): Scene {
  const ai = createStage({ level: { obstacles: [block(230, 0, 14, 170)] } })
  const a = patrol(ai, [at(205, 30), at(205, 195), at(400, 195), at(205, 195)], 55, { kind: BLUE })
  for (const { x, y } of [at(275, 40), at(60, 70), at(420, 130)]) spawn(ai, x, y, { kind: GOLD, steering: undefined })
  return {
    ai,
    draw(pen) {
      // #region nearestByPathQuery
      const ore = nearestByPath(a, GOLD)
      // #endregion
      if (ore !== NONE) line(pen, [a, ...findPath(navigatorOf(ai, 7), a, agent(ai, ore)).points], INK.gold, 1.5)
    },
    click: sends(a),
    caption: () => 'Click to send blue.',
  }
}

export function wouldBlockQuery(): Scene {
  const ai = createStage({ level: { obstacles: [block(225, 0, 30, 85), block(225, 135, 30, 85)] } })
  const [from, to] = [at(30, 110), at(450, 110)]
  const towerAt = ({ x, y }: Point): Obstacle => ({ shape: 'circle', x, y, radius: 20 })
  function isAllowed(tower: Obstacle): boolean {
    // #region wouldBlockQuery
    const isInTheWay = wouldBlock(ai, tower, { from, to, radius: 7 })
    // #endregion
    return !isInTheWay
  }
  let [place, isFree] = [MIDDLE, true]
  return {
    ai,
    tick() {
      place = at(240 - 110 * Math.cos(secondsOf(ai) * 0.8), 110)
      if (isEvery(ai, 0.1)) isFree = isAllowed(towerAt(place))
    },
    draw(pen) {
      line(pen, [from, ...findPath(navigatorOf(ai, 7), from, to).points])
      for (const end of [from, to]) cross(pen, end)
      ring(pen, place, 20, isFree ? INK.green : INK.red)
    },
    click(clicked) {
      if (isAllowed(towerAt(clicked))) addObstacle(ai, towerAt(clicked))
    },
    caption: () => `A tower in the ring ${isFree ? 'leaves a way' : 'would block the way'}. Click to build one.`,
  }
}

export function claims(): Scene {
  const ai = createStage()
  const ore = spawn(ai, MIDDLE.x, MIDDLE.y, { kind: GOLD, radius: 12, steering: undefined })
  const homes = times(6, (index) => orbit((index * Math.PI) / 3, 130, 90))
  const miners = homes.map(({ x, y }) => spawn(ai, x, y))
  let turn = 0
  function release(): void {
    miners[turn].release(ore.self)
    goTo(miners[turn], homes[turn])
    turn = (turn + 1) % miners.length
  }
  return {
    ai,
    tick() {
      if (ai.tick > 0 && isEvery(ai, 2.5)) release()
      for (const a of [...miners.slice(turn), ...miners.slice(0, turn)]) {
        // #region claims
        if (a.claim(ore.self, { slots: 2 }) >= 0) goTo(a, ore.self, { within: 24 })
        // #endregion
      }
    },
    draw: (pen) => claimsOn(ai, ore.self).forEach((ref) => line(pen, [ore, agent(ai, ref)], INK.gold)),
    click: release,
    caption: () => 'The ore has two slots. Click to free one.',
  }
}

export function findSpotQuery(): Scene {
  const ai = createStage({ level: { obstacles: [block(160, 85, 30, 50), block(290, 85, 30, 50)] } })
  const foe = patrol(ai, oval(200, 92), 50, { perception: { range: 500 } })
  const a = spawn(ai, 250, 50, { steering: { maxSpeed: 110 } })
  let found: Point | undefined
  return {
    ai,
    tick() {
      if (!isEvery(ai, 0.4)) return
      // #region findSpotQuery
      const spot = findSpot(a, { hiddenFrom: foe.self, max: 200 })
      if (spot) goTo(a, spot)
      // #endregion
      found = spot
    },
    draw: (pen) => found && ring(pen, found, 11, INK.green),
    click: sends(foe),
    caption: () => 'Click to send red.',
  }
}

export function searchForOrder(): Scene {
  const ai = createStage({
    level: { obstacles: [block(130, 50, 40, 120), block(250, 0, 16, 90), block(350, 120, 16, 100)] },
  })
  const thief = spawn(ai, 430, 190, { kind: RED })
  const guards = [90, 130].map((y) => spawn(ai, 50, y, { perception: { range: 90, fov: 2, watches: RED } }))
  function search(): void {
    for (const a of guards) {
      // #region searchForOrder
      searchFor(a, thief.self, { within: 600 })
      // #endregion
    }
  }
  search()
  return {
    ai,
    seconds: 10,
    tick() {
      if (guards.some((a) => a.sees(thief.self))) for (const a of guards) goTo(a, thief.self, { within: 22 })
    },
    click(place) {
      thief.teleport(place)
      for (const a of guards) a.steer.clear()
      search()
    },
    caption: () => (guards.some((a) => a.sees(thief.self)) ? 'Found.' : 'Click to hide the thief elsewhere.'),
  }
}
