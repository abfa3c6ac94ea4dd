import { isOnFloor } from '../../systems/obstacles/index.js'
import { isInView, type Easel } from './overlay-painters.js'

const RULED_OUT = '#8fa3b8'
const SUSPECTED = '#ff8a65'
/** A label is left out within so many pixels of another, across and down. */
const LABEL_ROOM = [56, 22]

/** The selected agent's last query, and the ground that its search still suspects. */
export function paintQueries({ space, pen, pixel, view, floor, selected, label }: Easel, color: string): void {
  const marks =
    selected === 0 ? [] : [...space.terrain.caches.values()].flatMap((cache) => [...(cache.marks?.(selected) ?? [])])
  const labelled: { x: number; y: number }[] = []
  for (const verdict of ['chosen', 'possible', 'ruledOut', 'suspected']) {
    for (const mark of marks.filter(
      (each) => each.verdict === verdict && isOnFloor(each, floor) && isInView(view, each.x, each.y),
    )) {
      const { x, y, text } = mark
      if (verdict === 'suspected')
        pen.rect(x - 4 * pixel, y - 4 * pixel, 8 * pixel, 8 * pixel).fill({ color: SUSPECTED, alpha: 0.55 })
      else pen.circle(x, y, 3 * pixel).fill(verdict === 'ruledOut' ? RULED_OUT : color)
      if (verdict === 'chosen') pen.circle(x, y, 9 * pixel).stroke({ color, width: 2 * pixel })
      if (
        !text ||
        labelled.some(
          (other) => Math.abs(other.x - x) < LABEL_ROOM[0] * pixel && Math.abs(other.y - y) < LABEL_ROOM[1] * pixel,
        )
      )
        continue
      labelled.push(mark)
      label(text, x, y - 11 * pixel, verdict === 'ruledOut' ? RULED_OUT : color)
    }
  }
}
