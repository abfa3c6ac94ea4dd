// The five scenes of `crowds`. Each has a hall, its walls as rectangles, and for every agent a start, a goal and a radius.
import { layOutCrowd } from '../dist/src/scenarios/crowd.js'

const range = (length, make) => Array.from({ length }, (_, index) => make(index))
/** A fixed scatter from -1 to 1, so that no scene is a perfect lattice. */
const scatter = (index) => ((index * 0.618_034) % 1) * 2 - 1
const USUAL = { maxSpeed: 140, maxForce: 400, walls: [] }

function crossing() {
  const { width, height, walks } = layOutCrowd(200)
  return { ...USUAL, width, height, walks: walks.map((walk) => ({ ...walk, radius: 8 })) }
}

/** Thirty against thirty, through a door that is four agents wide. */
function door() {
  const walls = [0, 432].map((y) => ({ x: 590, y, width: 20, height: 368 }))
  const walks = range(60, (index) => {
    const [side, place] = [index % 2 ? 1 : -1, index >> 1]
    const [back, y] = [120 + 40 * Math.floor(place / 6), 300 + 40 * (place % 6) + 4 * scatter(index)]
    return { from: { x: 600 + side * back, y }, to: { x: 600 - side * (520 - back), y }, radius: 8 }
  })
  return { ...USUAL, width: 1200, height: 800, walls, walks }
}

/** Sixty turn right round the end of a wall. */
function wallEnd() {
  const walks = range(60, (index) => {
    const [x, y] = [24 * (index % 6) + 2 * scatter(index), 24 * Math.floor(index / 6)]
    return { from: { x: 240 + x, y: 60 + y }, to: { x: 660 - x, y: 276 - y }, radius: 8 }
  })
  return { ...USUAL, maxSpeed: 90, width: 900, height: 900, walls: [{ x: 440, y: 0, width: 20, height: 600 }], walks }
}

/** Three hundred of three sizes cross an empty field, and close their ranks as they go. */
function march() {
  const walks = range(300, (index) => {
    const [column, row] = [index % 15, Math.floor(index / 15) - 9.5]
    const radius = index % 13 === 0 ? 16 : index % 3 === 0 ? 10 : 6
    const from = { x: 100 + 40 * column + 3 * scatter(index), y: 700 + 60 * row + 9 * scatter(7 * index) }
    return { from, to: { x: 1700 + 40 * column, y: 700 + 36 * row }, radius }
  })
  return { ...USUAL, width: 2400, height: 1400, walks }
}

/** Each of a hundred goes to the far side of their ring. */
function ring() {
  const walks = range(100, (index) => {
    const [x, y] = [Math.cos, Math.sin].map((part) => 400 * part((2 * Math.PI * index) / 100))
    return { from: { x: 500 + x + scatter(index), y: 500 + y }, to: { x: 500 - x, y: 500 - y }, radius: 8 }
  })
  return { ...USUAL, width: 1000, height: 1000, walks }
}

export const CROWD_SCENES = { crossing, door, 'wall-end': wallEnd, march, ring }
