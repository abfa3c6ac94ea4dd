import type { Level, Obstacle, Vertex } from '../../index.js'

export const FIELD = { width: 1100, height: 700 }

/** The middle of each wall in the left half, and of each patch of tall grass. The right half is the same, turned round. */
const WALLS = [
  [250, 170],
  [230, 500],
  [440, 330],
]
const GRASS = [
  [420, 110],
  [430, 570],
]

function box(x: number, y: number, width: number, height: number): Vertex[] {
  return [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([across, down]) => [x + (across * width) / 2, y + (down * height) / 2])
}

/** So many copies of the field, one under another, with no wall between. */
export function buildField(copies: number): Level {
  const spread = (places: number[][]): number[][] =>
    Array.from({ length: copies }, (_, copy) =>
      places.flatMap(([x, y]) => [
        [x, y + copy * FIELD.height],
        [FIELD.width - x, (copy + 1) * FIELD.height - y],
      ]),
    ).flat()
  return {
    bounds: { x: 0, y: 0, width: FIELD.width, height: FIELD.height * copies },
    obstacles: spread(WALLS).map(([x, y]): Obstacle => ({ shape: 'polygon', points: box(x, y, 18, 110) })),

    zones: spread(GRASS).map(([x, y], index) => ({
      id: `grass ${index + 1}`,
      points: box(x, y, 170, 130),
      visibility: 0.3,
    })),
  }
}
