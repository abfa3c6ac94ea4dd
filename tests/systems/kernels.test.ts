import fc from 'fast-check'
import { stateHash, steeringSystem, step } from 'prowl-ecs'
import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import { expect, test } from 'vitest'
import { randomObstacles } from '../support/plain-geometry'
import { forceOf, makeAi, range, remove, run, seeded, spawn, walker } from '../support/world'

test.each(['flock', 'hunt'])('SIMD and TypeScript give one hash after 1,000 ticks of %s', (name) => {
  const [simd, js] = ['auto', 'js'].map(
    (kernels) => startScenario(scenarios[name], { kernels, parameters: { agents: 300 } }).ai,
  )
  run(simd, 1000)
  run(js, 1000)
  expect([simd.kernels, js.kernels, stateHash(simd)]).toEqual(['simd', 'js', stateHash(js)])
})

test('they agree on mixed worlds too: piles, outliers, idle and carried agents, and removals', () => {
  const hashOf = (seed, kernels) => {
    const draw = seeded(seed)
    const ai = makeAi({ kernels, seed, level: seed % 2 ? { obstacles: randomObstacles(draw, 4, 300) } : {} })
    const maybe = (value) => (draw() < 0.6 ? value : false)
    const all = range(seed % 5 ? 70 : 400, (index) => {
      const always = {
        separate: maybe(draw(0, 2)),
        align: maybe({ gain: draw(0, 90) }),
        cohere: maybe(true),
        wander: maybe(true),
        avoidObstacles: maybe(true),
      }
      const steering = {
        maxSpeed: index % 9 ? draw(1, 200) : 0,
        mass: draw(0.5, 3),
        neighborRadius: draw(0, 70),
        neighborKinds: Math.floor(draw(1, 4)),
        blend: index % 4 ? 'priority' : 'sum',
        always,
      }
      const piled = index > 60
      return spawn(ai, {
        x: piled ? 9 : draw(0, 300) + (index === 7 && seed % 3 === 0 ? 1e6 : 0),
        y: piled ? 9 : draw(0, 300),
        kind: index % 4,
        steering: index % 11 ? steering : undefined,
      })
    })
    if (seed % 4 === 0) all[1].carry(all[2].self)
    run(ai, 20, () => remove(ai, all[ai.tick + 10].self))
    return stateHash(ai)
  }
  for (let seed = 0; seed < 30; seed++) expect(hashOf(seed, 'simd'), `seed ${seed}`).toBe(hashOf(seed, 'js'))
})

test('neighbours agree with brute force on random worlds', () => {
  const property = fc.property(
    fc.nat(),
    fc.constantFrom('simd', 'js'),
    fc.constantFrom(0, 1e6),
    (seed, kernels, apart) => {
      const draw = seeded(seed)
      const ai = makeAi({ kernels })
      const settings = range(150, () => ({
        neighborRadius: draw(5, 90),
        neighborKinds: Math.floor(draw(1, 4)),
        maxForce: 1e9,
        always: { separate: { gain: 1 } },
      }))
      const all = settings.map((steering, index) =>
        walker(ai, draw(0, 400) - (index % 2) * apart, draw(0, 400), steering, { kind: 1 + (index % 3) }),
      )
      steeringSystem(ai)
      all.forEach((a, index) => {
        const { neighborRadius, neighborKinds } = settings[index]
        const near = all.filter(
          (other) => other !== a && other.kind & neighborKinds && a.distanceTo(other) <= neighborRadius,
        )
        expect(a.near(neighborRadius, neighborKinds)).toEqual(near.map(({ self }) => self))
        for (const axis of ['x', 'y'])
          expect(forceOf(a)[axis]).toBeCloseTo(
            near.reduce((sum, other) => sum + (a[axis] - other[axis]) / a.distanceTo(other) ** 2, 0),
            4,
          )
      })
    },
  )
  fc.assert(property, { seed: 1, numRuns: 20 })
})

test('in a pile only the first 256 of a cell count as neighbours', () => {
  const ai = makeAi()
  range(2000, () => spawn(ai, { x: 10, y: 10 }))
  const a = walker(ai, 11, 10, { maxForce: 1e9, always: { separate: { gain: 1 } } })
  step(ai)
  expect(forceOf(a).x).toBe(256)
})
