import type { Ai } from '../../components/ai.js'
import type { Place } from '../../components/body.js'
import { type Ref } from '../../components/columns.js'
import type { HeldPlace } from '../../systems/claims/index.js'
import { shortWay } from '../../systems/core/index.js'
import { Probe } from '../../systems/math/index.js'
import { isOpaque, STRIDE, viewBlocked } from '../../systems/obstacles/index.js'
import { simulationOf } from '../simulation/face.js'

/** A place, and the agent that stands there, if one does. That agent's own obstacles hide nothing from it. */
export type Viewpoint = Readonly<
  Place & {
    /** The agent that stands there, whose own obstacles do not count. */
    self?: Ref
  }
>

/** A straight piece of something that blocks sight, or with a radius a round one. */
export interface Cover {
  /** The x of one end, in world units. */
  readonly x: number
  /** The y of one end, in world units. */
  readonly y: number
  /** The x of the other end, in world units. */
  readonly toX: number
  /** The y of the other end, in world units. */
  readonly toY: number
  /** How far it reaches from the line between its ends, in world units. */
  readonly radius: number
}

/** Lines of sight, with no checks of the arguments. */
export interface Sightlines {
  /** Whether nothing that blocks sight lies between two places. */
  areClear(from: Viewpoint, to: Viewpoint): boolean
  /** The pieces that block sight around a place, on its floor, gathered for a radius in world units. */
  coverNear(place: Readonly<Place>, radius: number): Cover[]
}

/** Gives a world's lines of sight and cover, for code that tests many places. */
export function sightOf(ai: Ai): Sightlines {
  const {
    space,
    agents: { seam },
  } = simulationOf(ai)
  const probe = new Probe()
  return {
    areClear(from, to) {
      probe.x = from.x
      probe.y = from.y
      probe.toX = probe.x + shortWay(to.x - probe.x, seam.halfWidth)
      probe.toY = probe.y + shortWay(to.y - probe.y, seam.halfHeight)
      probe.floor = from.floor ?? 0
      probe.toFloor = to.floor ?? probe.floor
      probe.owner = from.self ?? 0
      probe.otherOwner = to.self ?? 0
      return !viewBlocked(space, probe)
    },
    coverNear({ x, y, floor = 0 }, radius) {
      const { geometry } = space.terrain
      const { segments } = geometry
      const count = segments.gather(
        Object.assign(probe, { x, y, toX: x, toY: y, radius, floor, toFloor: floor, owner: 0, otherOwner: 0 }),
      )
      const cover: Cover[] = []
      for (const segment of segments.found.subarray(0, count)) {
        const { capsules } = segments
        const at = segment * STRIDE
        if (isOpaque(geometry, segment, probe))
          cover.push({
            x: capsules[at],
            y: capsules[at + 1],
            toX: capsules[at + 2],
            toY: capsules[at + 3],
            radius: capsules[at + 4],
          })
      }
      return cover
    },
  }
}

/** The places that agents hold. It needs the part `claims` only to hold one. */
export interface Spots {
  /** Those that anybody else holds. */
  heldByOthers(ref: Ref): HeldPlace[]
  /** Holds a place for the acting scope, in place of any that it held so before. Without a place, it only lets go. */
  hold(entity: number, place: HeldPlace | undefined): void
}

/** Gives the places that agents hold in a world, so that a query can keep clear of them or hold one. */
export function spotsOf(ai: Ai): Spots {
  const simulation = simulationOf(ai)
  return {
    heldByOthers: (ref) =>
      [...(simulation.present.claims?.places.values() ?? [])].filter(({ holders }) =>
        holders.some((holder) => holder && holder !== ref),
      ),
    hold(entity, place) {
      simulation.claims.releaseSpots(entity)
      if (place) simulation.claims.take(entity, place, 1)
    },
  }
}

/** Whether the world has overlays, which ask each level cache for its `marks`. Until then there is no need to keep any. */
export function isSketched(ai: Ai): boolean {
  return simulationOf(ai).present.space?.isSketched === true
}
