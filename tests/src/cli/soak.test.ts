import { spawnSync } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { describe, expect, test } from 'vitest'
import { scratchFolder } from '../../support/environment'

const scratch = scratchFolder()
const prowl = (...words) => spawnSync(process.execPath, ['dist/src/cli/main.js', ...words], { encoding: 'utf8' })

function writeGame(name, { update = '', inputs = '{}', extra = '' }) {
  writeFileSync(
    scratch(`${name}.mjs`),
    `import { addEntity } from '${resolve('node_modules/bitecs/dist/core/index.min.mjs')}'
     import * as p from '${resolve('dist/src/index.js')}'
     let calls = 0
     const perWorld = new WeakMap()
     const machine = p.defineMachine({ name: 'm', initial: 'A', data: { mood: 'f32' }, states: { A: { update(a) { ${update} } } } })
     export default p.defineScenario({ name: '../${name}', machines: [machine], inputs: ${inputs}, ${extra}
       setup(ai) { for (const x of [0, 99]) p.attach(ai, addEntity(ai.world), { x, y: 0, machine, steering: {} }) } })`,
  )
  return scratch(`${name}.mjs`)
}

function soak(game, ...words) {
  const { status, stdout } = prowl(
    'soak',
    game,
    '--seeds',
    '1-2',
    '--seconds',
    '15',
    '--json',
    '--out',
    `${game}.out`,
    ...words,
  )
  return { status, ...JSON.parse(stdout) }
}

const STALL = `if (a.self === 2) { p.configure(a.ai, 2, { steering: { maxSpeed: 0 } }); a.steer.arrive({ x: 900, y: 0 }) }`

test('a sound game exits 0, and leaves no folder', () => {
  const game = writeGame('sound', {
    update: 'a.data.mood = a.random()',
    inputs: '{ send: (ai, at) => p.agent(ai, 1).steer.arrive(at) }',
  })
  const { worstTick, ...rest } = soak(game)
  expect(rest).toEqual({ status: 0, findings: [] })
  expect(Object.keys(worstTick)).toEqual(['seed', 'tick', 'milliseconds', 'parts'])
  expect(worstTick.parts).toHaveProperty('steering')
  expect(existsSync(`${game}.out`)).toBe(false)
})

test('a finding has a replay, with the random inputs, that ends at its tick and names its agent', () => {
  const game = writeGame('stall', { update: STALL, inputs: '{ send: (ai, at) => p.agent(ai, 1).steer.arrive(at) }' })
  const { status, findings } = soak(game)
  expect([status, ...findings.map(({ kind, seed, agent }) => [kind, seed, agent])]).toEqual([
    1,
    ['stalled', 1, 2],
    ['stalled', 2, 2],
  ])
  const [{ replay, tick, message }] = findings
  const { focus, inputs } = JSON.parse(readFileSync(replay, 'utf8'))
  expect([focus, inputs.length > 0, replay.startsWith(`${game}.out/___stall`)]).toEqual([
    { tick, agent: 2, message },
    true,
    true,
  ])
  expect(JSON.parse(prowl('replay', replay, '--scenario', game, '--json').stdout)).toMatchObject({
    ticks: tick,
    matches: true,
  })
  expect(soak(game, '--workers', '1').findings).toEqual(findings)
  expect(prowl('soak', game, '--seeds', '1-2', '--seconds', '15', '--out', `${game}.out`).stdout).toMatch(
    /neither progress nor signal: 2, in 2 seeds/,
  )
})

describe('it catches', () => {
  test.each([
    [
      'a hook that throws',
      { update: `if (a.self === 2 && a.ai.tick === 100) throw new Error('boom')` },
      { kind: 'threw', tick: 100, agent: 2 },
    ],
    ['an input that throws', { inputs: `{ poke() { throw new Error('boom') } }` }, { kind: 'threw', agent: 0 }],
    [
      'Math.random',
      { update: 'if (a.self === 2 && a.ai.tick === 100) a.data.mood = Math.random()' },
      {
        kind: 'nondeterministic',
        tick: 101,
        agent: 2,
        message: expect.stringMatching(/machine:m.mood.*state "A", update/),
      },
    ],
    ['a counter in the module', { update: 'a.data.mood = calls++' }, { kind: 'nondeterministic', agent: 1 }],
    [
      'a counter for each world',
      { update: 'perWorld.set(a.ai, (a.data.mood = (perWorld.get(a.ai) ?? 0) + 1))' },
      { kind: 'nondeterministic', agent: 1 },
    ],
  ])('%s', (name, game, finding) => {
    const { status, findings } = soak(writeGame(name.replace(/\W/g, ''), game))
    expect({ status, findings }).toMatchObject({ status: 1, findings: [finding, finding] })
    expect(existsSync(findings[0].replay)).toBe(true)
  })
})

test('a replay that fails names the tick, the agent, the field and the hook', () => {
  const game = writeGame('unsteady', { update: 'if (a.self === 2 && a.ai.tick === 100) a.data.mood = Math.random()' })
  prowl('run', game, '--seconds', '3', '--record', scratch('unsteady.json'))
  const { status, stdout } = prowl('replay', scratch('unsteady.json'), '--scenario', game)
  expect(status).toBe(1)
  expect(stdout).toMatch(/tick 101, agent 2 had another machine:m.mood.*machine "m", state "A", update/)
})

test('diff names what two saves disagree on, and exits as diff does', () => {
  const game = writeGame('moody', { update: 'if (a.self === 2) a.data.mood = Math.random()' })
  const [first, second] = ['first', 'second'].map((name) => scratch(`${name}.prowl`))
  for (const file of [first, second]) prowl('run', game, '--seconds', '1', '--save', file)
  expect(prowl('diff', first, second)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/agent 2 +machine:m.mood +0\./),
  })
  expect(JSON.parse(prowl('diff', first, second, '--json').stdout)).toMatchObject([{ ref: 2, field: 'machine:m.mood' }])
  expect(prowl('diff', first, first).status).toBe(0)
  expect(prowl('diff', first, game)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/moody.mjs.*not a Prowl snapshot/),
  })
})

test('a kind that the scenario tolerates is counted, and does not fail it', () =>
  expect(soak(writeGame('known', { update: STALL, extra: `tolerates: { stalled: 'it is rooted' },` }))).toEqual({
    status: 0,
    findings: [],
    tolerated: { stalled: 2 },
    worstTick: expect.any(Object),
  }))

test('bad use is refused before anything runs', () => {
  mkdirSync(scratch('folder'))
  writeFileSync(scratch('folder/file'), '')
  for (const [words, error] of [
    [['fish', '--out', scratch('folder/file/below')], /is a file/],
    [['fish', '--set', 'small=-1'], /small/],
    [[writeGame('typo', { extra: `tolerates: { threw: 'no' },` })], /tolerates has no "threw"/],
  ])
    expect(prowl('soak', ...words)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(error) })
})

test.each(['cat-and-mouse', 'fish', 'magic-cat', 'skirmish', 'horde'])('%s soaks clean', (name) =>
  expect(prowl('soak', name, '--seeds', '1-3', '--seconds', '30', '--out', scratch(name))).toMatchObject({ status: 0 }),
)

test('the trace of fish names species, hunger, threat and the winner of a fight', () => {
  const { stdout } = prowl('run', 'fish', '--seconds', '240', '--trace')
  for (const words of [
    / predator #1: Roam -> Hunt/,
    /species=small/,
    /hunger=hungry/,
    /threat=threatened/,
    /winner=(player|medium)#\d+/,
  ])
    expect(stdout).toMatch(words)
  expect(stdout).not.toMatch(/fish #|species=\d/)
})
