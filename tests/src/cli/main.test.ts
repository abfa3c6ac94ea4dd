import { execSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { expect, test, vi } from 'vitest'
import { COMMAND, prowl, prowlJson, scratchFolder } from '../../support/environment'

const scratch = scratchFolder()
const QUICK = ['--ticks', 5, '--warmup', 2, '--rounds', 2]

test('run --json prints the documented object', () => {
  const result = prowlJson('run', 'magic-cat', '--seconds', 1, '--seed', 3, '--kernels', 'js', '--trace')
  expect(Object.keys(result)).toEqual([
    'scenario',
    'seed',
    'ticks',
    'agents',
    'kernels',
    'hash',
    'stats',
    'entered',
    'systems',
  ])
  expect(result).toMatchObject({
    seed: 3,
    ticks: 60,
    agents: 2,
    kernels: 'js',
    entered: { 'keeper.Patrol': 1, 'keeper.Patrol.Travel': 1 },
  })
})

test('a run that is saved and loaded, or recorded and replayed, ends with the same hash', () => {
  const whole = prowlJson('run', 'fish', '--seconds', 6, '--set', 'small=20')
  prowlJson('run', 'fish', '--seconds', 3, '--set', 'small=20', '--save', scratch('half'))
  const rest = prowlJson('run', 'fish', '--seconds', 3, '--load', scratch('half'), '--record', scratch('replay'))
  expect(rest.hash).toEqual(whole.hash)
  expect(rest.entered).toEqual(whole.entered)
  expect(prowlJson('replay', scratch('replay')).hash).toEqual(whole.hash)
  expect(readdirSync(scratch())).toEqual(['half', 'replay'])
  const replay = JSON.parse(readFileSync(scratch('replay'), 'utf8'))
  writeFileSync(scratch('replay'), JSON.stringify({ ...replay, inputs: [{ tick: 250, action: 'move', x: 1, y: 0 }] }))
  expect(prowl('replay', scratch('replay'))).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/first differs at tick 300.*agreed at tick 240/),
  })
})

test('a trace is printed and written, filtered by species', () => {
  const { stdout } = prowl(
    'run',
    'fish',
    '--seconds',
    4,
    '--trace',
    '--trace-kind',
    'predator',
    '--trace-file',
    scratch('trace'),
  )
  const entries = readFileSync(scratch('trace'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line))
  expect(stdout).toEqual(expect.stringMatching(/predator #1: Roam -> Hunt \(.*hungry\)/))
  expect(new Set(entries.map((entry) => entry.agent))).toEqual(new Set([1]))
})

test.each([
  [['run', 'cats'], /one of cat-and-mouse, .*"cats"/],
  [['run', 'flock', '--set', 'birds=3'], /"birds". Allowed: agents/],
  [['run', 'flock', '--set', 'agents=NaN'], /agents must be a whole number from 0/],
  [['run', 'flock', '--seconds', '-1'], /--seconds must be/],
  [['run', 'flock', '--kernels', 'gpu'], /auto, simd, js/],
  [['run', 'flock', '--load', 'package.json'], /package.json: This is not a Prowl snapshot/],
  [['run', 'flock', '--save', 'no/such/folder'], /cannot be written/],
  [['run', 'flock', '--save', 'twice', '--record', './twice'], /--save and --record would both write/],
  [['run', 'flock', '--seconds', '0', '--save', '/dev/full'], /the disk is full/],
  [['run', './package.json'], /package.json: /],
  [['replay', 'README.md'], /not a Prowl replay|damaged/],
  [['level', 'missing.tmx'], /missing.tmx: it cannot be read/],
  [['sweep', 'flock', '--shard', '3/2'], /--shard must be/],
  [['bench', 'flock', '--compare', 'package.json'], /not the output of prowl bench/],
])('%j exits 2 with one message', (flags, message) => {
  const { status, stdout, stderr } = prowl(...flags)
  expect(status).toBe(2)
  expect(stdout).toBe('')
  expect(stderr.trim().split('\n')).toEqual([expect.stringMatching(message)])
})

test('diagram, check and level print what they find', () => {
  expect(prowl('diagram', 'cat-and-mouse', '--format', 'csv').stdout).toContain(
    'mouse,EvadeCat,on SAFE_HERE,to,MouseWander',
  )
  expect(prowlJson('check', 'cat-and-mouse')).toMatchObject([{ type: 'noWayOut', name: 'Dead' }])
  expect(prowlJson('level', 'src/scenarios/magic-cat/house.tmj').rooms.length).toBe(6)
})

test('bench measures a user’s module, in every format', () => {
  const { results } = prowlJson('bench', './examples/scenario.mjs', '--agents', '10,20', ...QUICK)
  expect(results.map(({ agents }) => agents)).toEqual([10, 20])
  expect(Object.keys(results[0].systems.steering)).toEqual(['median', 'p95', 'p99', 'worst', 'noise'])
  expect(prowl('bench', '--agents', 10, '--format', 'csv', ...QUICK).stdout).toMatch(
    /^scenario,agents.*\nflock,10,simd,perception,/,
  )
  prowl('bench', 'hunt', '--agents', '10,20', '--out', scratch('report.html'), ...QUICK)
  expect(readFileSync(scratch('report.html'), 'utf8').match(/<svg/g).length).toBe(2)
  expect(prowlJson('bench', './examples/scenario.mjs', '--budget', 1e6, ...QUICK).budget.agents).toBeGreaterThan(1900)
})

test('bench counts sleepers, and says what the worst tick was spent on', () => {
  const [{ agents, asleep, worstTick }] = prowlJson('bench', 'wilds', '--agents', 3000, ...QUICK).results
  expect(agents - asleep).toBeGreaterThan(800)
  expect(agents - asleep).toBeLessThan(1200)
  expect(worstTick.parts).toHaveProperty('navigation')
  expect(prowl('bench', 'wilds', '--agents', 3000, ...QUICK).stdout).toMatch(
    /asleep[^]*The worst was tick \d+, .* ms: \d+% on \w+/,
  )
})

test('bench weighs each population alone, and says which passes ran as SIMD', () => {
  const brief = ['--warmup', 10, '--ticks', 5]
  const { results } = prowlJson('bench', 'hunt', '--agents', '5000,2000,5000', ...brief)
  for (const { agents, memoryBytes, passes } of results) {
    expect(memoryBytes / agents).toBeGreaterThan(600)
    // A world's fixed part, and the noise in weighing it, count for more among fewer agents.
    expect(memoryBytes / agents).toBeLessThan(agents < 5000 ? 1750 : 1400)
    expect(passes).toContainEqual({ pass: 'sight', agents, simd: agents })
  }
  expect(prowl('bench', 'hunt', '--agents', 100, '--kernels', 'js', ...brief).stdout).toMatch(
    /sight +100 +0 +kernels is 'js'/,
  )
})

test.each([
  [0, 0, 1, 'slower'],
  [1e6, 0, 0, 'faster'],
  [0, 1e6, 0, 'within noise'],
])('against a saved median of %d with noise %d, bench exits %i', (median, noise, status, verdict) => {
  writeFileSync(
    scratch('base'),
    JSON.stringify({
      format: 'prowl-bench',
      version: 1,
      results: [{ scenario: 'hunt', agents: 3000, systems: {}, tick: { median, noise } }],
    }),
  )
  const result = prowl('bench', '--compare', scratch('base'), '--fail-if-slower', '--json', ...QUICK, '--rounds', 1)
  expect(result.status).toEqual(status)
  expect(JSON.parse(result.stdout).comparison[0].verdict).toEqual(verdict)
})

test('a sweep’s rows depend neither on workers nor on shards', () => {
  const rowsOf = (...flags) =>
    prowl('sweep', 'cat-and-mouse', '--seeds', '1-3', '--set', 'mice=2,5', '--seconds', 10, ...flags)
      .stdout.trim()
      .split('\n')
  const rows = rowsOf('--workers', 1)
  expect(rows[0]).toBe('run,seed,mice,kills,rounds,hash,error')
  expect(rows.length).toBe(7)
  expect(rowsOf('--workers', 3)).toEqual(rows)
  expect(['1/2', '2/2'].flatMap((shard) => rowsOf('--shard', shard).slice(1)).sort()).toEqual(rows.slice(1))
  expect(rows[5]).toContain(prowlJson('run', 'cat-and-mouse', '--seed', 2, '--set', 'mice=5', '--seconds', 10).hash)
})

test('a sweep to a full disk ends with one message', () => {
  const { status, stderr } = prowl('sweep', 'flock', '--seeds', '1-40', '--seconds', 0.1, '--out', '/dev/full')
  expect(stderr.trim().split('\n')).toEqual(['flock: 40 runs', 'prowl: /dev/full cannot be written: the disk is full.'])
  expect(status).toBe(2)
})

test('a sweep into a pipe writes its table once', () => {
  const sweep = `"${process.execPath}" "${COMMAND}" sweep flock --seeds 1-5 --seconds 0.1 --out /dev/stdout | cat`
  const lines = execSync(sweep, { encoding: 'utf8', stdio: 'pipe' }).trim().split('\n')
  expect(lines.map((line) => line.split(',')[0])).toEqual(['run', '1', '2', '3', '4', '5'])
})

test.each(['SIGINT', 'SIGKILL'])('a sweep that gets %s keeps its finished rows', async (signal) => {
  const child = spawn(process.execPath, [
    COMMAND,
    'sweep',
    'fish',
    '--seeds',
    '1-9999',
    '--seconds',
    '5',
    '--workers',
    '1',
    '--out',
    scratch(signal),
  ])
  await vi.waitUntil(() => existsSync(scratch(signal)), { timeout: 60_000 })
  child.kill(signal)
  await once(child, 'exit')
  expect(readFileSync(scratch(signal), 'utf8')).toMatch(/^run,seed,.*\n(\d+,.*[0-9a-f]{16},\n)+$/)
})

test('a released benchmark baseline is still compared with', () => {
  const { comparison } = JSON.parse(
    prowl(
      'bench',
      'flock',
      '--compare',
      'tests/fixtures/released-2/flock.bench.json',
      '--json',
      ...QUICK,
      '--rounds',
      1,
    ).stdout,
  )
  expect(comparison.length).toBeGreaterThan(0)
})
