import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { entityExists } from 'bitecs'
import { agent, defineMachine, listAgents, ProwlError, restore, send, snapshot, stateHash } from 'prowl-ecs'
import { inspect } from 'prowl-ecs/debug'
import { parseReplay, playReplay, recordScenario, scenarios, startScenario } from 'prowl-ecs/scenarios'
import { expect, test } from 'vitest'
import medley from '../../support/medley.mjs'
import { scratchFolder } from '../../support/environment'
import { makeAi, range, record, remove, run, seeded, spawn } from '../../support/world'

const scratch = scratchFolder()
const FIRST_BUILD = {
  name: 'm',
  initial: 'A',
  messages: ['X', 'Y'],
  data: { gold: 'i32', pal: 'ref' },
  states: { A: { transitions: [{ after: 2, to: 'B' }] }, B: { on: { Y: { to: 'C' } } }, C: {} },
}

function saveAtTick30() {
  const machine = defineMachine(FIRST_BUILD)
  const ai = makeAi({ machines: [machine] })
  send(ai, spawn(ai, { machine, data: { gold: 5 } }).self, 'Y', { delay: 3 })
  run(ai, 30)
  return snapshot(ai)
}

test('a timer saved at tick 30 fires once, at tick 120, in a new process', () => {
  writeFileSync(scratch('save'), saveAtTick30())
  const program = `import { createWorld } from 'bitecs'; import * as p from 'prowl-ecs'; import { readFileSync } from 'node:fs'
    const ai = p.createAi(createWorld(), { machines: [p.defineMachine(${JSON.stringify(FIRST_BUILD)})] })
    p.restore(ai, readFileSync(process.argv[1]))
    p.onEvent(ai, (event) => event.to && console.log(event.to, event.tick))
    while (ai.tick < 400) p.step(ai)`
  expect(
    execFileSync(process.execPath, ['--input-type=module', '-e', program, scratch('save')], { encoding: 'utf8' }),
  ).toBe('B 120\nC 180\n')
})

test('adding and reordering states, messages, fields and machines is harmless', () => {
  const { A, B, C } = FIRST_BUILD.states
  const machine = defineMachine({
    ...FIRST_BUILD,
    messages: ['Z', 'Y', 'X'],
    data: { added: 'f32', pal: 'ref', gold: 'i32' },
    states: { New: { initial: 'In', states: { In: {} } }, C, B, A },
  })
  const ai = makeAi({ machines: [defineMachine({ name: 'other', initial: 'A', states: { A: {} } }), machine] })
  restore(ai, saveAtTick30())
  const moves = record(ai, 'transition')
  run(ai, 400)
  expect(moves.map(({ to, tick }) => to + tick)).toEqual(['B120', 'C180'])
  expect({ ...agent(ai, 1).data }).toEqual({ added: 0, pal: 0, gold: 5 })
})

test('restore keeps living entities, tells the host of the others, and voids later handles', () => {
  const ai = makeAi()
  const [kept, lost] = range(2, () => spawn(ai))
  const saved = snapshot(ai)
  const later = spawn(ai)
  const [entity, calls] = [later.entity, []]
  remove(ai, lost.self)
  expect(() => restore(ai, saved, { entityFor: () => kept.entity })).toThrow(/two agents/)
  restore(ai, saved, { onRemoved: (...call) => calls.push(call) })
  expect(kept.entity).toBe(1)
  expect(lost.alive).toBe(true)
  expect(calls).toEqual([[3, entity]])
  expect(entityExists(ai.world, entity)).toBe(true)
  expect(spawn(ai).self).toBe(3)
  expect(later.alive).toBe(false)
})

function mutate(bytes, draw) {
  const at = Math.floor(draw() ** 3 * bytes.length)
  const choice = Math.floor(draw(0, 4))
  if (choice === 0) return bytes.slice(0, at)
  if (choice === 1) return Uint8Array.from([...bytes.subarray(0, at), 55, ...bytes.subarray(at)])
  return bytes.map((byte, index) =>
    index >= at && index < at + (choice === 2 ? 1 : 9) ? byte ^ Math.floor(draw(1, 256)) : byte,
  )
}

test('every damaged snapshot is refused, and leaves the world untouched', () => {
  const { ai } = startScenario(scenarios['cat-and-mouse'])
  run(ai, 100)
  const saved = snapshot(ai)
  run(ai, 100)
  const [before, draw] = [stateHash(ai), seeded(1)]
  for (let trial = 0; trial < 2000; trial++) expect(() => restore(ai, mutate(saved, draw))).toThrow(ProwlError)
  expect(() => restore(ai, saved.slice(0, 99))).toThrow(/truncated/)
  expect(() => restore(ai, Buffer.from('{"hello": "world, and more"}'))).toThrow(/not a Prowl snapshot/)
  expect(() => restore(ai, saved.with(4, 4))).toThrow(/version 4, newer/)
  expect(() => restore(ai, saved.with(4, 1))).toThrow(/checksum/)
  expect(() => restore(ai, snapshot(startScenario(scenarios.fish).ai))).toThrow(/scenario "fish"/)
  expect(stateHash(ai)).toBe(before)
})

function recordFish(options) {
  const recording = recordScenario(scenarios.fish, { seed: 4, ...options })
  for (let tick = 0; tick < 150; tick++) {
    if (tick % 70 === 20) recording.input({ action: 'move', x: 1, y: tick / 100 })
    recording.step()
  }
  return recording
}

test('a replay reruns its inputs, and names the first tick that differs', () => {
  const recording = recordFish({ hashEvery: 1 })
  const replay = parseReplay(JSON.stringify(recording.replay()))
  const { run: again, divergence } = playReplay(scenarios.fish, replay, { kernels: 'js' })
  expect(divergence).toBe(undefined)
  expect(stateHash(again.ai)).toEqual(stateHash(recording.ai))
  expect(playReplay(scenarios.fish, { ...replay, inputs: replay.inputs.slice(0, 1) }).divergence).toMatchObject({
    tick: 91,
    lastAgreed: 90,
  })
  expect(playReplay(scenarios.fish, { ...replay, simulation: 99, seed: 5 })).toMatchObject({ comparable: false })
})

test('a damaged replay is refused or found to differ, and never crashes', () => {
  const text = Buffer.from(JSON.stringify(recordFish().replay()))
  const draw = seeded(2)
  const outcomes = range(600, () => {
    try {
      return (
        playReplay(scenarios.fish, parseReplay(Buffer.from(mutate(new Uint8Array(text), draw)).toString())) && 'played'
      )
    } catch (error) {
      return error.name
    }
  })
  expect(new Set(outcomes)).toEqual(new Set(['played', 'ProwlError']))
  expect(() => parseReplay('{"format":"prowl-replay","version":2}')).toThrow(/newer/)
})

test('the version 1 samples still open, and the replay ends at the tick of the save', () => {
  const replay = parseReplay(readFileSync('tests/fixtures/v1.replay.json', 'utf8'))
  const { run: played, comparable, divergence } = playReplay(scenarios[replay.scenario], replay)
  const { ai } = startScenario(scenarios[replay.scenario], { snapshot: readFileSync('tests/fixtures/v1.prowl') })
  expect({ comparable, divergence }).toEqual({ comparable: false, divergence: undefined })
  expect({ tick: ai.tick, agents: ai.agentCount }).toEqual({ tick: played.ai.tick, agents: played.ai.agentCount })
})

test('the version 2 sample opens whole', () => {
  const { ai, stats } = startScenario(scenarios['magic-cat'], { snapshot: readFileSync('tests/fixtures/v2.prowl') })
  const seen = listAgents(ai)
    .map((ref) => agent(ai, ref))
    .map(({ x, y, state, timeInState, data }) => ({ x, y, state, timeInState, ...data }))
  expect({ tick: ai.tick, stats: stats(), seen }).toMatchObject(
    JSON.parse(readFileSync('tests/fixtures/v2.contents.json', 'utf8')),
  )
})

test('the version 3 sample opens whole', () => {
  const { ai } = startScenario(medley, { snapshot: readFileSync('tests/fixtures/v3.prowl') })
  const seen = listAgents(ai).map((ref) => {
    const { x, y, state, data } = agent(ai, ref)
    const { behaviors, waitingOrders, stack } = inspect(ai, ref)
    return { x, y, state, ...data, behaviors, waitingOrders, stack }
  })
  expect({ tick: ai.tick, messages: ai.pendingMessages, seen }).toEqual(
    JSON.parse(readFileSync('tests/fixtures/v3.contents.json', 'utf8')),
  )
})
