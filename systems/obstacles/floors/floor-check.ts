import type { CheckedLevel, Ground, Join, Level, Link, Surface } from '../../../components/level.js'
import {
  checkFloor,
  checkInteger,
  checkKeys,
  checkList,
  checkNumber,
  checkOptional,
  checkPositive,
  fail,
  refuse,
} from '../../checks.js'
import { checkVertices } from '../vertices.js'

function checkGround(name: string, ground: Ground): Ground {
  checkKeys(name, ground, ['floor', 'points'])
  return {
    floor: checkFloor(`${name}.floor`, ground.floor) ?? 0,
    points: checkVertices(`${name}.points`, ground.points, 3),
  }
}

function checkJoin(name: string, join: Join): Join {
  checkKeys(name, join, ['points', 'floors'])
  const points = checkVertices(`${name}.points`, join.points, 2)
  const floors = checkList(`${name}.floors`, join.floors).map(
    (floor, index) => checkFloor(`${name}.floors[${index}]`, floor ?? null) as number,
  )
  if (points.length > 2 || String(points[0]) === String(points[1]))
    refuse(`${name}.points`, 'the two ends of a line', points)
  if (floors.length !== 2 || floors[0] === floors[1])
    fail(`${name}.floors must be two different floors, but is [${floors.join(', ')}].`)
  return { points, floors: [floors[0], floors[1]] }
}

function checkSurface(surface: Surface): Surface {
  const name = 'level.surface'
  checkKeys(name, surface, ['vertices', 'triangles', 'eyeHeight', 'edgesBlockSight'])
  checkOptional(`${name}.edgesBlockSight`, surface.edgesBlockSight, 'boolean')
  const vertices = checkList(`${name}.vertices`, surface.vertices, 9).map(
    (value) => checkNumber(`${name}.vertices`, value) + 0,
  )
  const triangles = checkList(`${name}.triangles`, surface.triangles, 4).map((value, at) =>
    at % 4 === 3
      ? (checkFloor(`${name}.triangles`, value ?? null) as number)
      : checkInteger(`${name}.triangles`, value, 0, vertices.length / 3 - 1),
  )
  if (vertices.length % 3 !== 0 || triangles.length % 4 !== 0)
    fail(`${name} is cut short. Make it again with levelFromMesh.`)
  return {
    vertices,
    triangles,
    eyeHeight: checkPositive(`${name}.eyeHeight`, surface.eyeHeight),
    ...(surface.edgesBlockSight && { edgesBlockSight: true }),
  }
}

/** Copies of the keys that say where floors have ground. Those that say nothing are left out. */
export function checkFloors(level: Level): Pick<Level, 'grounds' | 'joins' | 'surface'> {
  const grounds = checkList('level.grounds', level.grounds ?? []).map((ground, index) =>
    checkGround(`level.grounds[${index}]`, ground),
  )
  const joins = checkList('level.joins', level.joins ?? []).map((join, index) =>
    checkJoin(`level.joins[${index}]`, join),
  )
  if (level.surface !== undefined && grounds.length + joins.length > 0)
    fail('level.surface has all its ground and joins already. Leave out grounds and joins.')
  if (level.bounds?.edge === 'wrap' && (level.surface !== undefined || grounds.length + joins.length > 0))
    fail("level.bounds cannot wrap where floors have ground or joins of their own. Give them an edge of 'solid'.")
  return {
    ...(grounds.length > 0 && { grounds }),
    ...(joins.length > 0 && { joins }),
    ...(level.surface !== undefined && { surface: checkSurface(level.surface) }),
  }
}

export function isOnFloors(part: { readonly floor?: number } | Link): boolean {
  return Boolean('from' in part ? part.from.floor || part.to.floor : part.floor)
}

export function hasFloors(level: CheckedLevel): boolean {
  const { obstacles, rooms, doors, triggers, zones, links, grounds, joins, surface } = level
  return (
    (grounds ?? joins ?? surface) !== undefined ||
    [obstacles, rooms, doors, triggers, zones, links].some((list) => list.some(isOnFloors))
  )
}
