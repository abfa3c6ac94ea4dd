import { checkLevel, checks } from '../extend/index.js'
import type { CheckedLevel } from '../index.js'
import { linkForks } from './forks.js'
import { mend } from './mending.js'
import { readMesh, type Corner, type WalkableMesh } from './reading.js'
import { assignFloors, findRivals, measureHeadroom } from './sheets.js'

/** How `levelFromMesh` joins a mesh's triangles, and how sight works on them. */
export interface MeshOptions {
  /**
   * Corners that are this near in plan, in world units, are one. Default: a ten-thousandth of the mesh's width, and on
   * a wide mesh 0.01.
   */
  weld?: number
  /** Corners have to be this near in height too, in world units, to be one. Default: twenty times `weld`. */
  step?: number
  /**
   * How far above the ground lines of sight run, in world units. Default 1.5, or half the usual height between floors
   * if that is less.
   */
  eyeHeight?: number
  /** Whether the mesh's edge blocks sight, as it should if it runs along walls. Default false. */
  edgesBlockSight?: boolean
}

const STEP_WELDS = 20
const USUAL_EYE_HEIGHT = 1.5

/** On a very wide mesh, float32 rounding alone moves corners by more than the cap. */
function usualWeld(width: number): number {
  return Math.min(1e-4 * width, Math.max(0.01, 1e-6 * width))
}

function widthOf(corners: readonly Corner[]): number {
  const spanOf = (axis: number): number =>
    corners.reduce((most, corner) => Math.max(most, corner[axis]), -Infinity) -
    corners.reduce((least, corner) => Math.min(least, corner[axis]), Infinity)
  return Math.max(spanOf(0), spanOf(1))
}

/** A level whose ground is a walkable mesh. It works out the floors and the joins between them. */
export function levelFromMesh(mesh: WalkableMesh, options: MeshOptions = {}): CheckedLevel {
  checks.checkKeys('The options of levelFromMesh', options, ['weld', 'step', 'eyeHeight', 'edgesBlockSight'])
  checks.checkOptional('edgesBlockSight', options.edgesBlockSight, 'boolean')
  if (options.eyeHeight !== undefined) checks.checkPositive('eyeHeight', options.eyeHeight)
  const given = readMesh(mesh)
  const weld = checks.checkPositive('weld', options.weld ?? usualWeld(widthOf(given.corners)))
  const tolerances = { weld, step: checks.checkNumber('step', options.step ?? STEP_WELDS * weld, 0) }
  const soup = mend(given, tolerances)
  if (soup.triangles.length === 0)
    checks.fail(`The mesh is empty once corners within ${weld} are welded. Give a smaller weld.`)
  const rivals = findRivals(soup, tolerances)
  const floors = assignFloors(soup, rivals)
  const used = new Map([...new Set(soup.triangles.flat())].map((corner, vertex) => [corner, vertex]))
  const surface = {
    vertices: [...used.keys()].flatMap((corner) => soup.corners[corner]),
    triangles: soup.triangles.flatMap((triangle, place) => [
      ...triangle.map((corner) => used.get(corner) as number),
      floors[place],
    ]),
    eyeHeight: options.eyeHeight ?? Math.min(USUAL_EYE_HEIGHT, measureHeadroom(soup, rivals) / 2),
    edgesBlockSight: options.edgesBlockSight,
  }
  return checkLevel({ surface, links: linkForks(soup, floors, tolerances) })
}
