import { levelFromMesh, toGround, toSpace } from 'prowl-ecs/3d'
import { createNavigator, findPath } from 'prowl-ecs/navigation'
import { NavMeshQuery } from 'recast-navigation'
import { timed } from './timing.mjs'
import { bake, lengthOf, readMesh, threePathfinding } from './walkable-meshes.mjs'

const ROUTES = 1000
/** The mesh has been eroded already. */
const RECAST = {
  cs: 0.1,
  ch: 0.1,
  walkableRadius: 0,
  walkableHeight: 10,
  walkableClimb: 5,
  walkableSlopeAngle: 80,
  minRegionArea: 0,
}

/** The mean time of a path between two points of the scene. Prowl's includes `toGround` for both ends. */
export async function raceMesh(name) {
  const mesh = await readMesh(name)
  const level = levelFromMesh(mesh)
  const navigator = createNavigator(level, { radius: 0.4 })
  const peer = threePathfinding(mesh)
  const [island] = peer.islands
  const query = new NavMeshQuery(await bake(mesh, RECAST))
  const sides = [
    (from, to) => findPath(navigator, toGround(level, from), toGround(level, to)),
    (from, to) => peer.findPath(from, to, island),
    (from, to) => query.computePath(from, to),
  ].map((find) => ({ find, ms: 0 }))
  let state = 1
  const draw = () => island[Math.floor(((state = (state * 48271) % 0x7fffffff) / 0x7fffffff) * island.length)]
  let [reached, peerReached, ours, theirs] = [0, 0, 0, 0]
  for (let route = -ROUTES; route < ROUTES; route++) {
    const [from, to] = [draw(), draw()]
    for (const side of sides) side.ms += timed(() => (side.path = side.find(from, to))) * (route < 0 ? 0 : 1 / ROUTES)
    const [{ path }, { path: peerPath }] = sides
    if (route < 0) continue
    reached += +path.reached
    peerReached += +Boolean(peerPath)
    if (!peerPath) continue
    ours += lengthOf(path.points.map((point) => toSpace(level, point)))
    theirs += lengthOf([from, ...peerPath])
  }
  return {
    ms: sides[0].ms,
    peer: 'three-pathfinding',
    peerMs: sides[1].ms,
    work: { reached, lengthOverPeers: ours / theirs, recastMicroseconds: 1000 * sides[2].ms },
    peerWork: { reached: peerReached },
  }
}
