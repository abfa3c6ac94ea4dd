import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'

/** V8 makes garbage until it has optimised the code, so this warms up and then reports the quietest of a few windows. */
function bytesPerTick(setUp) {
  const program = `import { getHeapSpaceStatistics } from 'node:v8'
    import { step } from 'prowl-ecs'
    ${setUp}
    const used = () => getHeapSpaceStatistics().find((space) => space.space_name === 'new_space').space_used_size
    let least = Infinity
    for (let window = 0; window < 40 && least > ${NOISE_BYTES / 2}; window++) {
      gc()
      const before = used()
      for (let tick = 0; tick < 100; tick++) step(ai)
      const grown = used() - before
      if (grown >= 0) least = Math.min(least, grown / 100)
    }
    console.log(least)`
  // With so large a young generation, no collection hides what a window has allocated.
  const flags = ['--expose-gc', '--min-semi-space-size=256', '--max-semi-space-size=256', '--input-type=module']
  return Number(execFileSync(process.execPath, [...flags, '-e', program], { encoding: 'utf8' }))
}

/** Reading the heap allocates, and so does code that runs once a tick until V8 optimises it. One box for each agent would be 16,000. */
const NOISE_BYTES = 400

test.each([
  ['flock', 'simd'],
  ['flock', 'js'],
  ['hunt', 'simd'],
  ['hunt', 'js'],
  ['crowd', 'simd'],
  ['trees', 'simd'],
])('a steady tick of %s on %s kernels allocates nothing', (name, kernels) => {
  const setUp = `import { scenarios, startScenario } from 'prowl-ecs/scenarios'
    const { ai } = startScenario(scenarios['${name}'], { kernels: '${kernels}', parameters: { agents: 1000 } })`
  expect(bytesPerTick(setUp)).toBeLessThan(NOISE_BYTES)
})

test('a steady tick of agents that keep after a moving goal, round walls and mud, allocates nothing', () => {
  const setUp = `import { addEntity, createWorld } from 'bitecs'
    import { agent, attach, createAi } from 'prowl-ecs'
    import { goTo, navigation } from 'prowl-ecs/navigation'
    const obstacles = Array.from({ length: 36 }, (_, at) => ({ shape: 'circle', x: 150 + 200 * (at % 6), y: 150 + 200 * Math.floor(at / 6), radius: 50 }))
    const zones = [{ id: 'mud', points: [[400, 400], [700, 400], [700, 700]], speed: 0.5 }]
    const ai = createAi(createWorld(), { extensions: [navigation()], level: { bounds: { x: 0, y: 0, width: 1300, height: 1300 }, obstacles, zones } })
    const quarry = attach(ai, addEntity(ai.world), { x: 50, y: 50, steering: { maxSpeed: 300 } })
    agent(ai, quarry).steer.followPath([{ x: 50, y: 50 }, { x: 1250, y: 50 }, { x: 1250, y: 1250 }, { x: 50, y: 1250 }], { mode: 'loop' })
    for (let at = 0; at < 1000; at++) goTo(agent(ai, attach(ai, addEntity(ai.world), { x: 250, y: 100 + at, radius: 6, steering: { maxSpeed: 30 } })), quarry)`
  expect(bytesPerTick(setUp)).toBeLessThan(NOISE_BYTES)
})

test('best and a claim that is held allocate nothing', () => {
  const setUp = `import { addEntity, createWorld } from 'bitecs'
    import { attach, createAi, defineMachine } from 'prowl-ecs'
    const [score, SLOTS] = [(other) => other % 5, { slots: 9 }]
    const machine = defineMachine({ name: 'm', initial: 'A', states: { A: { update: (a) => void a.claim(a.best(30, -1, score), SLOTS) } } })
    const ai = createAi(createWorld(), { machines: [machine] })
    for (let at = 0; at < 1000; at++) attach(ai, addEntity(ai.world), { x: 15.5 * (at % 32), y: 15.5 * (at >> 5), machine })`
  expect(bytesPerTick(setUp)).toBeLessThan(NOISE_BYTES)
})

test('tiles that edits have replaced are let go', () => {
  const program = `import { scenarios, startScenario } from 'prowl-ecs/scenarios'
    const run = startScenario(scenarios.horde, { parameters: { agents: 20 } })
    const heldAt = (minutes) => {
      while (run.ai.tick < minutes * 3600) run.step()
      return gc(), process.memoryUsage().heapUsed
    }
    console.log(-heldAt(4) + heldAt(8))`
  const flags = ['--expose-gc', '--input-type=module', '-e', program]
  expect(Number(execFileSync(process.execPath, flags, { encoding: 'utf8' }))).toBeLessThan(2 ** 21)
})
