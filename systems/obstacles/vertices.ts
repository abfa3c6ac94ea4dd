import type { Vertex } from '../../components/level.js'
import { checkList, checkNumber, refuse } from '../checks.js'

export function checkVertices(name: string, points: readonly Vertex[], atLeast: number): Vertex[] {
  return checkList(name, points, atLeast).map((point, index) => {
    if (!Array.isArray(point) || point.length !== 2) refuse(`${name}[${index}]`, 'a pair [x, y]', point)
    return [checkNumber(`${name}[${index}][0]`, point[0]), checkNumber(`${name}[${index}][1]`, point[1])]
  })
}
