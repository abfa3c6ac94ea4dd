import { readFileSync } from 'node:fs'
import { listAgents } from 'prowl-ecs'
import { inspect } from 'prowl-ecs/debug'
import { parseReplay, playReplay, startScenario } from 'prowl-ecs/scenarios'
import { describe, expect, test } from 'vitest'
import { kernelsCalledBy, observe } from '../support/observe.mjs'
import { allScenarios, digestsOf, pinnedRuns, playPinnedRun, releasedSamples } from '../support/pinned-runs.mjs'

const readJson = (name) => JSON.parse(readFileSync(`tests/fixtures/${name}`, 'utf8'))
const pins = readJson('pins.json')

/** Beyond those that every tick uses. */
const KERNELS_OF = {
  flock: ['sumNeighbors', 'spendGroup', 'spendWander', 'listOutside'],
  hunt: ['lookAll', 'followUpAll', 'spendChase', 'moveInTheOpen'],
}

describe.each(Object.keys(pinnedRuns))('what users observe of %s is as pinned', (name) => {
  test('in TypeScript', () => {
    expect(kernelsCalledBy(() => expect(playPinnedRun(name, 'js')).toEqual(pins[name].split(' ')))).toEqual([])
  })

  test('with SIMD kernels, which do run', () => {
    const called = kernelsCalledBy(() => expect(playPinnedRun(name, 'simd')).toEqual(pins[name].split(' ')))
    expect(called).toEqual(expect.arrayContaining(['clearForces', 'accelerate', ...(KERNELS_OF[name] ?? [])]))
  })
})

describe.each(releasedSamples())('the files in %s of %s', (folder, name, contents) => {
  const scenario = allScenarios[name]

  test('the save opens whole, and goes on as pinned', () => {
    const run = startScenario(scenario, { snapshot: readFileSync(`tests/fixtures/${folder}/${name}.prowl`) })
    // The keeper's rank is a field that no release had.
    const observer = observe(run.ai, name === 'magic-cat' ? ['rank'] : [])
    observer.note()
    const { tick, agentCount: agents, pendingMessages: messages } = run.ai
    expect(contents).toMatchObject({ tick, agents, messages, onOpening: observer.digest() })
    const behaviors = listAgents(run.ai).flatMap((ref) => inspect(run.ai, ref).behaviors)
    for (const [behavior, count] of Object.entries(contents.behaviors ?? {}))
      expect(behaviors.filter((other) => other === behavior)).toHaveLength(count)
    expect(digestsOf(run, 150)).toEqual([pins[`${name} from its save in ${folder}`]])
  })

  test('the replay plays to its end', () => {
    const replay = parseReplay(readFileSync(`tests/fixtures/${folder}/${name}.replay.json`, 'utf8'))
    const { run, comparable } = playReplay(scenario, replay)
    expect({ comparable, tick: run.ai.tick }).toEqual({ comparable: false, tick: contents.tick })
  })
})
