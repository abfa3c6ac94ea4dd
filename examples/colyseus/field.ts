// What the server and the page both know.
export const FIELD = { x: 0, y: 0, width: 800, height: 520 }
export const PLAYER = 1
export const WOLF = 2

const box = (x: number, y: number, width: number, height: number): [number, number][] => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
]
export const WALLS = [
  box(140, 90, 24, 200),
  box(260, 330, 200, 24),
  box(340, 60, 24, 180),
  box(500, 160, 140, 24),
  box(600, 280, 24, 170),
]
