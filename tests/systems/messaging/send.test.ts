import { send, step } from 'prowl-ecs'
import { expect, test } from 'vitest'
import { reloaded, startWith } from '../../support/machines'

test('a message carries a copy of its point, through a save too', () => {
  const points = []
  const world = startWith({
    initial: 'A',
    messages: ['LOOK'],
    states: { A: { on: { LOOK: { run: (_, { point }) => points.push(point) } } } },
  })
  const point = { x: 0, y: 0.1 }
  send(world.ai, 1, 'LOOK', { point })
  send(world.ai, 1, 'LOOK')
  point.x = 7
  step(reloaded(world))
  expect(points).toEqual([{ x: 0, y: 0.1 }, undefined])
})
