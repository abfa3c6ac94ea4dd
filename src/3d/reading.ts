import { checks } from '../extend/index.js'

/** Triangles as a loader gives them. y is up. */
export interface WalkableMesh {
  /** x, y and z for each vertex. */
  readonly positions: ArrayLike<number>
  /** Three for each triangle. Without them, each three vertices make one. */
  readonly indices?: ArrayLike<number> | null
}

/** Prowl's x and y, and a height. */
export type Corner = [x: number, y: number, height: number]
/** Places in a list of corners. */
export type Triangle = readonly [number, number, number]

export interface Soup {
  readonly corners: Corner[]
  readonly triangles: Triangle[]
}

const MOST_TRIANGLES = 500_000
/** Ground is level enough if the upward part of its normal is at least this, which is a slope of 60 degrees. */
const LEVEL_ENOUGH = 0.5

function checkNumbers(name: string, values: ArrayLike<number>): void {
  if (typeof values?.length !== 'number' || typeof values === 'string')
    checks.refuse(name, "a list of numbers, such as a geometry's attributes.position.array or index.array", values)
  if (values.length % 3 !== 0)
    checks.fail(
      `${name} has ${values.length} numbers, which is no multiple of three. Give three for each ${name === 'indices' ? 'triangle' : 'vertex, with nothing in between'}.`,
    )
}

function checkUpright({ corners, triangles }: Soup): void {
  let [level, steep] = [0, 0]
  for (const triangle of triangles) {
    const [first, ...others] = triangle.map((corner) => corners[corner])
    const [one, two] = others.map((corner) => corner.map((value, axis) => value - first[axis]))
    const [x, y, up] = [0, 1, 2].map(
      (axis) => one[(axis + 1) % 3] * two[(axis + 2) % 3] - one[(axis + 2) % 3] * two[(axis + 1) % 3],
    )
    const area = Math.sqrt(x * x + y * y + up * up)
    if (Math.abs(up) >= LEVEL_ENOUGH * area) level += area
    else steep += area
  }
  if (level + steep === 0)
    checks.fail('The mesh is empty: none of its triangles has any area. Give the geometry of the walkable mesh.')
  if (steep > level)
    checks.fail(
      "The mesh is on its side: most of it is steeper than 60 degrees. y has to be up. Turn it, or leave out or apply its node's transform.",
    )
}

/** Checks a mesh, and copies the corners that its triangles use. */
export function readMesh(mesh: WalkableMesh): Soup {
  checks.checkKeys('The mesh', mesh, ['positions', 'indices'])
  const { positions } = mesh
  checkNumbers('positions', positions)
  const count = mesh.indices?.length ?? positions.length / 3
  if (count > 3 * MOST_TRIANGLES)
    checks.fail(
      `The mesh has more than ${MOST_TRIANGLES} triangles, which is the limit. Give a walkable mesh that has been baked, and not the scenery.`,
    )
  if (!mesh.indices && count % 3 !== 0)
    checks.fail(`The mesh has ${count} vertices, which make no whole number of triangles. Give its indices too.`)
  const indices = mesh.indices ?? Array.from({ length: count }, (_, vertex) => vertex)
  checkNumbers('indices', indices)
  if (count === 0 || positions.length === 0)
    checks.fail('The mesh is empty: it has no triangles. Give the geometry of the walkable mesh.')
  const soup: Soup = { corners: [], triangles: [] }
  const copies = new Map<number, number>()
  const cornerAt = (at: number): number => {
    const vertex = checks.checkInteger(`indices[${at}]`, indices[at], 0, positions.length / 3 - 1)
    const corner: Corner = [positions[3 * vertex], positions[3 * vertex + 2], positions[3 * vertex + 1]]
    if (!corner.every(Number.isFinite))
      checks.fail(
        `The mesh is not finite: vertex ${vertex} is at (${corner[0]}, ${corner[2]}, ${corner[1]}). Mend it, or remove its triangles.`,
      )
    if (!copies.has(vertex)) copies.set(vertex, soup.corners.push(corner) - 1)
    return copies.get(vertex) as number
  }
  for (let at = 0; at < count; at += 3) soup.triangles.push([cornerAt(at), cornerAt(at + 1), cornerAt(at + 2)])
  checkUpright(soup)
  return soup
}
