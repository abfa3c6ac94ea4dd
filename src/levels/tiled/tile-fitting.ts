import type { Obstacle, Vertex } from '../../../components/level.js'
import { directionOf } from '../../../systems/math/index.js'
import { type Transform, transformShape } from '../shapes.js'
import type { Tile } from './tilesets.js'

const FLIPPED_ACROSS = 0x80000000
const FLIPPED_DOWN = 0x40000000
/** On a hexagonal map this is a turn of 60°, and the next bit one of 120°. */
const FLIPPED_DIAGONALLY = 0x20000000
const TURNED_120 = 0x10000000

/**
 * From a tile's own pixels to where Tiled draws them, measured from the bottom left of a box of some size. The image is
 * stretched to the box first, so a diagonal flip makes its width and height change places.
 */
export function fitTile(tile: Tile, gid: number, [width, height]: Vertex, isHexagonal = false): Transform {
  const [ownWidth, ownHeight] = tile.size
  const evenScale = Math.min(width / ownWidth, height / ownHeight)
  const [scaleX, scaleY] = tile.keepsAspect ? [evenScale, evenScale] : [width / ownWidth, height / ownHeight]
  const diagonal = !isHexagonal && (gid & FLIPPED_DIAGONALLY) !== 0
  const sixths = isHexagonal ? (gid & FLIPPED_DIAGONALLY ? 1 : 0) + (gid & TURNED_120 ? 2 : 0) : 0
  const turn = directionOf((sixths * Math.PI) / 3)
  const middleX = (diagonal ? height : width) / 2 + tile.offset[0] * scaleX
  const middleY = -(diagonal ? width : height) / 2 + tile.offset[1] * scaleY
  return ([x, y]) => {
    const [fromX, fromY] = [(x - ownWidth / 2) * scaleX, (y - ownHeight / 2) * scaleY]
    const across = (diagonal ? fromY : fromX) * (gid & FLIPPED_ACROSS ? -1 : 1)
    const down = (diagonal ? fromX : fromY) * (gid & FLIPPED_DOWN ? -1 : 1)
    return [middleX + across * turn.x - down * turn.y, middleY + across * turn.y + down * turn.x]
  }
}

export function placeCollision({ collision }: Tile, transform: Transform): Obstacle[] {
  return collision.map((part) => ({
    ...transformShape(part, transform),
    blocksSight: part.blocksSight,
    clearance: part.clearance,
    blocks: part.blocks,
    breakCost: part.breakCost,
  }))
}
