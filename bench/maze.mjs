import { createWorld } from 'bitecs'
import { createAi, random } from 'prowl-ecs'

/** A perfect maze with passages one tile wide, as the text of a Tiled map. */
export function mazeMap(size) {
  const data = new Array(size * size).fill(1)
  const ai = createAi(createWorld())
  for (const trail = [size + 1]; trail.length > 0;) {
    const at = trail.at(-1)
    data[at] = 0
    const ways = [1, -1, size, -size].filter(
      (way) => data[at + 2 * way] === 1 && (at + 2 * way) % size < size - 1 && at + 2 * way < size * (size - 1),
    )
    if (ways.length === 0) trail.pop()
    else {
      const way = ways[Math.floor(random(ai) * ways.length)]
      data[at + way] = 0
      trail.push(at + 2 * way)
    }
  }
  const layers = [{ type: 'tilelayer', name: 'walls', width: size, height: size, data }]
  return JSON.stringify({
    type: 'map',
    orientation: 'orthogonal',
    width: size,
    height: size,
    tilewidth: 1,
    tileheight: 1,
    tilesets: [{ tilewidth: 1, tileheight: 1 }],
    layers,
  })
}
