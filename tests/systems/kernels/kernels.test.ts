import { addEntity } from 'bitecs'
import fc from 'fast-check'
import { defineBehavior, listAgents, stateHash, steeringSystem, step } from 'prowl-ecs'
import { kernelUse } from 'prowl-ecs/debug'
import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import { expect, test } from 'vitest'
import { randomObstacles } from '../../support/plain-geometry'
import { corners, forceOf, makeAi, range, record, remove, run, seeded, spawn, walker } from '../../support/world'

test.each(['flock', 'hunt', 'crowd'])('SIMD and TypeScript give one hash after 1,000 ticks of %s', (name) => {
  const [simd, js] = ['auto', 'js'].map(
    (kernels) => startScenario(scenarios[name], { kernels, parameters: { agents: 300 } }).ai,
  )
  run(simd, 1000)
  run(js, 1000)
  expect(simd.kernels).toBe('simd')
  expect(js.kernels).toBe('js')
  expect(stateHash(simd)).toEqual(stateHash(js))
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

test('they agree on looks, chases and moves among obstacles, while columns grow and a custom behaviour meddles', () => {
  const outcomeOf = (seed, kernels) => {
    const draw = seeded(seed)
    const whole = (low, high) => Math.floor(draw(low, high + 1))
    const pick = (choices) => choices[whole(0, choices.length - 1)]
    const all = []
    const anybody = () => pick(all.filter((a) => a.alive))
    const add = () => {
      const onGrid = draw() < 0.3
      const a = spawn(ai, {
        x: onGrid ? whole(0, 6) * 50 : draw(-20, 320) + (seed % 7 === 0 && draw() < 0.02 ? 1e7 : 0),
        y: onGrid ? whole(0, 6) * 50 : draw(-20, 320),
        radius: draw(1, 9),
        kind: pick([0, 1, 1, 2, 3, 4]),
        solid: seed % 6 === 0,
        steering: {
          maxSpeed: pick([0, 30, 140, 3000]),
          maxForce: pick([0, 50, 400, 400]),
          blend: pick(['priority', 'priority', seed % 2 ? 'sum' : 'priority']),
          maxTurnRate: draw() < 0.1 ? 3 : undefined,
          always: { wander: draw() < 0.3, separate: draw() < 0.3, avoidObstacles: draw() < 0.1 },
        },
        perception: {
          range: pick([0, 50, 100, draw(10, 500)]),
          fov: pick([draw(0.1, 6), Math.PI, 2 * Math.PI]),
          watches: whole(1, 7),
          notices: pick([1, 1, 4, 20]),
          memorySeconds: pick([0, 0.2, 5]),
          senseEvery: pick([1, 1, 3]),
        },
      })
      all.push(a)
      const strength = () => pick([{}, { weight: draw(0, 2) }, { gain: draw(0, 5) }, { weight: 0 }])
      if (draw() < 0.5) a.steer.pursue(anybody().self, strength())
      if (draw() < 0.5) a.steer.evade(anybody().self, { ...strength(), range: pick([undefined, 80]) })
      return a
    }
    const meddle = defineBehavior({
      name: 'meddle',
      priority: pick([0, 1000]),
      steer() {
        if (ai.tick % 9 === 0) add()
        if (ai.tick % 4 === 0) anybody().teleport({ x: draw(0, 300), y: draw(0, 300) })
      },
    })
    const bounds = pick([
      undefined,
      ...['solid', 'wrap'].map((edge) => ({ x: 0, y: 0, width: 300, height: 300, edge })),
    ])
    const ai = makeAi({
      kernels,
      seed,
      capacity: 8,
      tickRate: 10,
      memorySlots: pick([2, 3, 8]),
      extensions: [meddle],
      level: { bounds, obstacles: randomObstacles(draw, pick([0, 3, 14]), 300) },
    })
    const signals = record(ai, 'signal')
    range(90, add)
    if (seed % 3 === 0) all[0].steer.use(meddle)
    run(ai, 40, () => {
      if (ai.tick % 5 === 0) remove(ai, pick(listAgents(ai).slice(1)))
      add()
    })
    return { hash: stateHash(ai), signals }
  }
  for (let seed = 0; seed < 40; seed++) expect(outcomeOf(seed, 'simd'), `seed ${seed}`).toEqual(outcomeOf(seed, 'js'))
})

test.each([Float32Array, Float64Array, Array])(
  'they agree on a host’s %o, with sparse ids, crushes and giants',
  (Column) => {
    const outcomeOf = (seed, kernels) => {
      const draw = seeded(seed)
      const pick = (choices) => choices[Math.floor(draw(0, choices.length))]
      const [Position, Velocity] = range(2, () => ({ x: new Column(2000), y: new Column(2000) }))
      const bounds = { x: 0, y: 0, width: 400, height: 400, edge: pick(['solid', 'wrap']) }
      const ai = makeAi({
        kernels,
        seed,
        Position,
        Velocity,
        level: { bounds, obstacles: randomObstacles(draw, seed % 4, 400) },
      })
      const all = range(150, (index) => {
        range(seed % 2 ? 9 : 0, () => addEntity(ai.world))
        const spread = seed % 3 === 0 && index > 50 ? pick([0, 15]) : 400
        const always = Object.fromEntries(
          ['avoidAgents', 'avoidObstacles', 'keepInBounds', 'wander', 'separate', 'cohere'].map((name) => [
            name,
            draw() < 0.6,
          ]),
        )
        return spawn(ai, {
          x: 200 + spread * draw(-0.5, 0.5),
          y: 200 + spread * draw(-0.5, 0.5),
          radius: index % 50 ? draw(2, 6) : 40,
          kind: pick([1, 2, 3]),
          solid: seed % 5 > 1,
          steering: { always, mass: pick([1, 1, 20]), rightOfWay: pick([0, 0, 1]), neighborKinds: pick([1, 3, 3]) },
          perception: { range: 60, fov: 3 },
        })
      })
      for (const a of all)
        pick([() => a.steer.arrive({ x: 200, y: 200 }), () => a.steer.evade(all[1].self), () => {}])()
      run(ai, 30)
      const bySimd = kernelUse(ai).filter(({ simd }) => simd > 0)
      return { hash: stateHash(ai), passes: bySimd.map(({ pass }) => pass) }
    }
    for (let seed = 0; seed < 15; seed++) {
      const { hash, passes } = outcomeOf(seed, 'simd')
      expect({ hash, passes: [] }, `seed ${seed}`).toEqual(outcomeOf(seed, 'js'))
      expect(passes).toEqual(
        expect.arrayContaining(['sight', 'flocking', 'wander', 'avoiding agents', 'acceleration', 'headings']),
      )
    }
  },
)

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

test.each(range(8))(
  'they agree on sight with shade, visibility and edges, and only those who look for edges are left to the twin (seed %i)',
  (seed) => {
    const [simd, js] = ['simd', 'js'].map((kernels) => {
      const draw = seeded(seed)
      const zones = range(seed % 3, (id) => ({
        id,
        points: corners(draw(0, 300), draw(0, 300), 150, 150),
        visibility: [0.4, 2][id],
      }))
      const bounds = { x: 0, y: 0, width: 500, height: 500, edge: seed % 2 ? 'wrap' : 'solid' }
      const ai = makeAi({ kernels, seed, level: { bounds, zones, obstacles: randomObstacles(draw, 5, 500) } })
      range(200, (index) =>
        walker(
          ai,
          draw(0, 500),
          draw(0, 500),
          { always: { wander: true } },
          {
            kind: 1 + (index % 2),
            visibility: [1, 0, 0.3, 1, 2.5][index % 5],
            perception: {
              range: draw(20, 90),
              fov: draw(1, 6),
              notices: 1 + (index % 3),
              edges: index % 20 === 0,
              attention: {},
            },
          },
        ),
      )
      run(ai, 60)
      return ai
    })
    expect(stateHash(simd)).toBe(stateHash(js))
    expect(kernelUse(simd).find(({ pass }) => pass === 'sight')).toMatchObject({ agents: 200, simd: 190 })
  },
)
