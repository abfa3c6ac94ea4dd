import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'

/** V8 makes garbage until it has optimised the code, so this warms up and then reports the quietest of a few windows. */
function bytesPerTick(name, agents, kernels) {
  const program = `import { getHeapSpaceStatistics } from 'node:v8'
    import { step } from 'prowl-ecs'
    import { scenarios, startScenario } from 'prowl-ecs/scenarios'
    const { ai } = startScenario(scenarios['${name}'], { kernels: '${kernels}', parameters: { agents: ${agents} } })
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
])('a steady tick of %s on %s kernels allocates nothing', (name, kernels) => {
  expect(bytesPerTick(name, 1000, kernels)).toBeLessThan(NOISE_BYTES)
})
