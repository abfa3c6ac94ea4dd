import type { Ai } from '../../../components/ai.js'
import type { Place } from '../../../components/body.js'
import { type Ref } from '../../../components/columns.js'
import { checkKinds, checkList, checkNumber, checkPlace, fail } from '../../../systems/checks.js'
import { shortWay } from '../../../systems/core/index.js'
import type { Probe } from '../../../systems/math/index.js'
import { simulationOf } from '../../simulation/face.js'
import { casterOf } from './caster.js'

/** A circle round `x` and `y`, or a rectangle that has them for its corner. */
export type Region = Place &
  (
    | {
        /** The circle's radius, in world units. */
        radius: number
      }
    | {
        /** The rectangle's extent along x, in world units. */
        width: number
        /** The rectangle's extent along y, in world units. */
        height: number
      }
  )

const isLength = (value: unknown): boolean => typeof value === 'number' && value >= 0 && value < Infinity

/** Makes a probe a rounded box: its middle in `x` and `y`, half its sides in `toX` and `toY`, and its rounding in `size`. */
function readRegion(box: Probe, region: Region): void {
  box.toX = box.toY = box.size = box.normalX = box.normalY = box.gap = 0
  if ('radius' in region) {
    if (!isLength(region.radius)) checkNumber('The area.radius', region.radius, 0)
    box.size = region.radius
  } else if ('width' in region) {
    if (!isLength(region.width)) checkNumber('The area.width', region.width, 0)
    if (!isLength(region.height)) checkNumber('The area.height', region.height, 0)
    box.toX = region.width / 2
    box.toY = region.height / 2
  } else fail('The area has no size. Give it a radius, or a width and a height.')
  box.x = region.x + box.toX
  box.y = region.y + box.toY
  box.radius = box.size + Math.sqrt(box.toX * box.toX + box.toY * box.toY)
}

/** Puts a Ref in its place among the first so many, and returns how many they then are. */
function insert(refs: number[], count: number, ref: number): number {
  let place = count
  while (place > 0 && refs[place - 1] > ref) place--
  if (place > 0 && refs[place - 1] === ref) return count
  for (let later = count; later > place; later--) refs[later] = refs[later - 1]
  refs[place] = ref
  return count + 1
}

/** Beyond so many, sorting at the end is quicker than inserting each. */
const FEW = 256

function listBodies(ai: Ai, area: Region, kinds: number, refs: Ref[]): number {
  const simulation = simulationOf(ai)
  const { Body, seam, floors } = simulation.agents
  const caster = casterOf(simulation)
  const { ray: box } = caster
  checkPlace('The area', area, floors.is3d)
  checkKinds('kinds', kinds)
  readRegion(box, area)
  box.floor = area.floor ?? floors.of(simulation.scopes.actor)
  caster.refresh()
  let count = 0
  for (let index = 0, near = caster.gather(box); index < near; index++) {
    const entity = caster.found[index]
    const x = Math.max(Math.abs(shortWay(caster.places[2 * index] - box.x, seam.halfWidth)) - box.toX, 0)
    const y = Math.max(Math.abs(shortWay(caster.places[2 * index + 1] - box.y, seam.halfHeight)) - box.toY, 0)
    const reach = box.size + Body.radius[entity]
    if (!(x * x + y * y <= reach * reach) || Body.ref[entity] === 0 || (kinds !== -1 && !(Body.kind[entity] & kinds)))
      continue
    if (floors.areInUse && !floors.isMetFrom(box, entity)) continue
    if (count < FEW) count = insert(refs, count, Body.ref[entity])
    else refs[count++] = Body.ref[entity] as Ref
  }
  if (count <= FEW) return count
  const all = new Set(Int32Array.from(refs.slice(0, count)).sort())
  Object.assign(refs, [...all])
  return all.size
}

/**
 * The agents of some kinds whose bodies touch an area, in Ref order. Given a list as `out`, it writes them to the start of that,
 * and returns how many they are, which makes no garbage.
 */
export function agentsIn(ai: Ai, area: Region, kinds?: number): Ref[]
export function agentsIn(ai: Ai, area: Region, kinds: number, out: Ref[]): number
export function agentsIn(ai: Ai, area: Region, kinds = -1, out?: Ref[]): Ref[] | number {
  if (out !== undefined) return listBodies(ai, area, kinds, checkList('out', out) as Ref[])
  const refs: Ref[] = []
  refs.length = listBodies(ai, area, kinds, refs)
  return refs
}
