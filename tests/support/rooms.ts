import { corners, wall } from './world'

/** Rooms A, B, C and D, 300 square, clockwise from the top left, with a door 60 wide in the middle of each shared wall. */
export function ringOfRooms() {
  const door = (id, from, to) => ({ id, points: [from, to], rooms: [...id] })
  return {
    bounds: { x: 0, y: 0, width: 600, height: 600 },
    obstacles: [
      [0, 120],
      [180, 420],
      [480, 600],
    ].flatMap(([from, to]) => [wall([300, from], [300, to]), wall([from, 300], [to, 300])]),
    rooms: [
      ['D', 0, 300],
      ['A', 0, 0],
      ['B', 300, 0],
      ['C', 300, 300],
    ].map(([id, x, y]) => ({ id, points: corners(x, y, 300, 300) })),
    doors: [
      door('DA', [120, 300], [180, 300]),
      door('AB', [300, 120], [300, 180]),
      door('BC', [420, 300], [480, 300]),
      door('CD', [300, 420], [300, 480]),
    ],
  }
}
