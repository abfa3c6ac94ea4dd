import { agent, listAgents } from 'prowl-ecs'
import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import { expect, test } from 'vitest'
import { judgeCrossing } from '../../../bench/crossing.mjs'
import { layOutCrowd } from '../../../dist/src/scenarios/crowd.js'
import { gapTo } from '../../support/plain-geometry'
import { stage } from '../../support/scenario'
import { run, runUntil } from '../../support/world'

test('a crowd of 1,000 all arrive by the deadline, with no lasting overlap', () => {
  const { ai, all } = stage('crowd', { agents: 1000 })
  const { walks, deadlineSeconds } = layOutCrowd(1000)
  const { observe, verdict } = judgeCrossing(walks)
  runUntil(
    ai,
    () => verdict.arrived === 1000,
    deadlineSeconds,
    () => observe(all.map(({ x, y }) => ({ x, y }))),
  )
  expect(verdict.longestOverlapSeconds).toBeLessThan(0.5)
})

test('flock has about ten neighbours each, and hunt keeps most agents in sight of an enemy', () => {
  const [flock, hunt] = ['flock', 'hunt'].map((name) =>
    startScenario(scenarios[name], { parameters: { agents: 2000 } }),
  )
  run(flock.ai, 90)
  run(hunt.ai, 90)
  expect(Math.abs(flock.stats().meanNeighbors - 10)).toBeLessThan(1)
  expect(hunt.stats().seeingShare > 0.6).toBe(true)
  expect(hunt.stats().warnings > 0).toBe(true)
})

const SCENES_THAT_REST = ['goToTogether', 'impulse', 'idleStop']

test.each(scenarios.steering.parameters.scene.choices)(
  'the %s scene keeps moving, smoothly and clear of obstacles',
  (scene) => {
    const { ai } = startScenario(scenarios.steering, { parameters: { scene } })
    const all = listAgents(ai).map((ref) => agent(ai, ref))
    let headings = all.map((a) => a.heading)
    let [jerks, moving] = [0, 0]
    run(ai, 1800, () => {
      jerks += all.filter((a, index) => a.heading.x * headings[index].x + a.heading.y * headings[index].y < 0.5).length
      moving += all.some((a) => a.speed > 10)
      headings = all.map((a) => a.heading)
      expect(all.every((a) => gapTo(ai.level.obstacles, a) >= a.radius - 0.001)).toBe(true)
    })
    expect(moving).toBeGreaterThan(SCENES_THAT_REST.includes(scene) ? 500 : 1500)
    expect(jerks / all.length / 30).toBeLessThan(0.6)
  },
)

test.each([
  ...Object.keys(scenarios).map((name) => [name, {}]),
  ...scenarios.steering.parameters.scene.choices.map((scene) => ['steering', { scene }]),
])('in %s %j, nobody turns over 90° in one tick twice within a quarter of a second', (name, parameters) => {
  const scenario = scenarios[name]
  const { ai, step } = startScenario(scenario, {
    seed: 3,
    parameters: scenario.parameters.agents ? { agents: 150 } : parameters,
  })
  const [latest, spinners] = [new Map(), new Set()]
  while (ai.tick < (parameters.scene ? 600 : 1800)) {
    step()
    for (const ref of listAgents(ai)) {
      const { heading } = agent(ai, ref)
      const { before = heading, flippedAt = -Infinity } = latest.get(ref) ?? {}
      const flips = before.x * heading.x + before.y * heading.y < 0
      if (flips && ai.tick - flippedAt <= ai.tickRate / 4) spinners.add(ref)
      latest.set(ref, { before: heading, flippedAt: flips ? ai.tick : flippedAt })
    }
  }
  expect([...spinners]).toEqual([])
})
