import { addEntity, createWorld, removeEntity } from 'bitecs'
import { agent, attach, listAgents, random, restore, snapshot, stateHash } from 'prowl-ecs'
import { inspect, startReport, startTrace, watchForces } from 'prowl-ecs/debug'
import { scenarios, startScenario } from 'prowl-ecs/scenarios'
import { describe, expect, test } from 'vitest'
import { range, remove, seeded } from '../../support/world'

const STORY_AGENTS = 40

/** Spawns and removes by the world's own randomness, so that it does the same after a restore. */
function churn(run) {
  const { ai, scenario } = run
  const { x, y, width, height } = ai.level.bounds ?? { x: 0, y: 0, width: 3000, height: 3000 }
  const spot = () => ({ x: x + random(ai) * width, y: y + random(ai) * height })
  if (ai.tick % 7 === 0 && scenario.inputs?.spawn) run.input({ action: 'spawn', ...spot() })
  else if (ai.tick % 7 === 0)
    attach(ai, addEntity(ai.world), { ...spot(), kind: 64, steering: { always: { wander: true } } })
  const all = listAgents(ai)
  if (ai.tick % 8 === 0) remove(ai, all[Math.floor(random(ai) * all.length)])
  run.step()
}

const hashesOf = (run, ticks, between = () => {}) =>
  range(ticks, () => {
    between()
    churn(run)
    return run.ai.tick % 10 === 0 ? stateHash(run.ai) : ''
  })

const hostColumns = (Column) =>
  Column
    ? Object.fromEntries(['Position', 'Velocity'].map((name) => [name, { x: new Column(900), y: new Column(900) }]))
    : {}

describe.each(Object.values(scenarios))('$name', (scenario) => {
  const parameters = scenario.population?.(STORY_AGENTS) ?? (scenario.parameters.agents ? { agents: 60 } : {})

  test.each([undefined, Float32Array, Float64Array, Array])('stays in lockstep after a restore, on %o', (Column) => {
    const draw = seeded(scenario.name.length + (Column?.name.length ?? 0))
    const original = startScenario(scenario, { seed: 3, parameters, ...hostColumns(Column) })
    hashesOf(original, Math.floor(draw(50, 300)))
    const saved = snapshot(original.ai)
    const expected = hashesOf(original, 300)

    // This host makes its entities itself, with other ids and in another order.
    const world = createWorld()
    const pool = range(300, () => addEntity(world)).sort(() => draw(-1, 1))
    expect(
      hashesOf(
        startScenario(scenario, { snapshot: saved, world, entityFor: () => pool.pop(), ...hostColumns(Column) }),
        300,
      ),
    ).toEqual(expected)
    for (const ticks of [30, 300]) {
      restore(original.ai, saved)
      expect(hashesOf(original, ticks)).toEqual(expected.slice(0, ticks))
    }
  })

  test('is changed neither by the host’s other entities nor by being watched', () => {
    const [plain, busy] = range(2, () => startScenario(scenario, { parameters }))
    const { ai } = busy
    const strangers = []
    const draw = seeded(4)
    startTrace(ai)
    startReport(ai)
    const meddle = () => {
      strangers.push(addEntity(ai.world))
      if (draw() < 0.7) removeEntity(ai.world, ...strangers.splice(draw(0, strangers.length), 1))
      snapshot(ai)
      const ref = listAgents(ai).at(-1)
      watchForces(ai, ref)
      inspect(ai, ref)
      agent(ai, ref).near(50)
      busy.stats()
    }
    expect(hashesOf(busy, 300, meddle)).toEqual(hashesOf(plain, 300))
  })
})
