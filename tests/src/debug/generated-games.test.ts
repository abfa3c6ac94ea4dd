import { stateHash } from 'prowl-ecs'
import { startAudit } from 'prowl-ecs/debug'
import { expect, test } from 'vitest'
import { generateGame } from '../../support/generated-games.mjs'
import { range } from '../../support/world'

const SEEDS = Number(process.env.SEEDS ?? 24)

function playFor({ ai, play }, seconds) {
  while (ai.tick < seconds * ai.tickRate) play()
}

test.each(range(SEEDS, (index) => index + 1))(
  'generated game %i delivers at its goals, and the audit finds nothing',
  (seed) => {
    const game = generateGame(seed, { crowded: seed % 4 === 0 })
    const audit = startAudit(game.ai)
    playFor(game, 45)
    expect(audit.findings()).toEqual([])
    expect(game.tally.deliveries).toBeGreaterThan(3)
  },
)

test.each([2, 4, 5, 8])('game %i is the same with the audit and without, and on either kind of kernel', (seed) => {
  const [watched, plain] = ['simd', 'js'].map((kernels) => generateGame(seed, { crowded: seed % 4 === 0, kernels }))
  startAudit(watched.ai)
  for (const game of [watched, plain]) playFor(game, 12)
  expect(stateHash(watched.ai)).toBe(stateHash(plain.ai))
})
