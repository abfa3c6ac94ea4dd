import RAPIER from '@dimforge/rapier2d-compat'
import { addEntity, createWorld } from 'bitecs'
import { agent, attach, canStand, createAi, Hit, listAgents, random, raycast, step } from 'prowl-ecs'
import { findPath, navigatorOf, nearestByPath, prepare } from 'prowl-ecs/navigation'
import { findSpot } from 'prowl-ecs/tactics'
import { median, timed } from './timing.mjs'

const [SIDE, BOX, GAP] = [30, 30, 100]
const [RADIUS, RAYS, LENGTH] = [8, 20_000, 300]
const ROUNDS = 9

const boxes = Array.from({ length: SIDE * SIDE }, (_, box) => ({
  x: GAP * ((box % SIDE) + 0.5),
  y: GAP * (Math.floor(box / SIDE) + 0.5),
}))

function buildWorld(agents) {
  const cornersOf = ({ x, y }) =>
    [
      [-1, -1],
      [1, -1],
      [1, 1],
      [-1, 1],
    ].map(([across, down]) => [x + (across * BOX) / 2, y + (down * BOX) / 2])
  const ai = createAi(createWorld(), {
    level: { obstacles: boxes.map((box) => ({ shape: 'polygon', points: cornersOf(box) })) },
  })
  const somewhere = () => {
    const point = { x: random(ai) * SIDE * GAP, y: random(ai) * SIDE * GAP }
    return canStand(ai, point, RADIUS) ? point : somewhere()
  }
  for (let count = 0; count < agents; count++) attach(ai, addEntity(ai.world), { ...somewhere(), radius: RADIUS })
  step(ai)
  return { ai, somewhere, all: listAgents(ai).map((ref) => agent(ai, ref)) }
}

function race(ours, theirs) {
  const times = Array.from({ length: ROUNDS }, () => [timed(ours), timed(theirs)]).slice(2)
  return { ms: median(times.map(([ms]) => ms)), peerMs: median(times.map(([, ms]) => ms)) }
}

export async function raceRays() {
  await RAPIER.init()
  const { ai, somewhere, all } = buildWorld(2000)
  const world = new RAPIER.World({ x: 0, y: 0 })
  for (const { x, y } of boxes) world.createCollider(RAPIER.ColliderDesc.cuboid(BOX / 2, BOX / 2).setTranslation(x, y))
  for (const { x, y } of all) world.createCollider(RAPIER.ColliderDesc.ball(RADIUS).setTranslation(x, y))
  world.step()
  const rays = Array.from({ length: RAYS }, () => {
    const [from, angle] = [somewhere(), 2 * Math.PI * random(ai)]
    const direction = { x: Math.cos(angle), y: Math.sin(angle) }
    return {
      from,
      to: { x: from.x + LENGTH * direction.x, y: from.y + LENGTH * direction.y },
      ray: new RAPIER.Ray(from, direction),
    }
  })
  const [options, hit, work, peerWork] = [{ kinds: -1 }, new Hit(), {}, {}]
  const times = race(
    () => (work.hits = rays.reduce((hits, { from, to }) => hits + (raycast(ai, from, to, options, hit) ? 1 : 0), 0)),
    () =>
      (peerWork.hits = rays.reduce(
        (hits, { ray }) => hits + (world.castRayAndGetNormal(ray, LENGTH, true) ? 1 : 0),
        0,
      )),
  )
  return { ...times, peer: 'Rapier', work, peerWork }
}

/** Each of 200 agents finds the nearest of the others on foot, against one path from each to another of them. */
export function raceNearest() {
  const { ai, all } = buildWorld(201)
  const navigator = navigatorOf(ai, RADIUS)
  prepare(navigator)
  const times = race(
    () => all.forEach((a) => nearestByPath(a, -1)),
    () => all.forEach((a, place) => findPath(navigator, a, all.at(place - 1))),
  )
  return { ...times, peer: 'a findPath each', work: { timesTheCost: times.ms / times.peerMs }, peerWork: {} }
}

/** A hundred agents each look for a scored spot that is hidden from another. */
export function timeSpots() {
  const { ai, all } = buildWorld(100)
  prepare(navigatorOf(ai, RADIUS))
  const findAll = () =>
    all.forEach((a) => findSpot(a, { hiddenFrom: { x: a.x + 150, y: a.y + 40 }, apart: 20, score: (_, walk) => -walk }))
  const times = race(findAll, () =>
    all.forEach((a) => findSpot(a, { hiddenFrom: { x: a.x + 150, y: a.y + 40 }, apart: 20 })),
  )
  return { ...times, peer: 'with no score', work: { timesTheCost: times.ms / times.peerMs }, peerWork: {} }
}
