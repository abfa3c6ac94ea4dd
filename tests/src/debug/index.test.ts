import { defineMachine, send, step, toMermaid } from 'prowl-ecs'
import {
  checkMachines,
  formatTraceEntry,
  startReport,
  startTrace,
  toCsv,
  toMarkdown,
  watchForces,
} from 'prowl-ecs/debug'
import { expect, test } from 'vitest'
import { forceOf, makeAi, remove, run, spawn, walker } from '../../support/world'

const door = defineMachine({
  name: 'door',
  initial: 'Shut',
  messages: ['KNOCK', 'RING'],
  data: { knocks: 'i32' },
  guards: { never: () => false },
  states: {
    Shut: { transitions: [{ when: 'never', to: 'Open' }], on: { KNOCK: { to: 'Open', run: (a) => a.data.knocks++ } } },
    Open: { initial: 'Wide', states: { Wide: {} }, transitions: [{ after: 1, to: 'Shut' }] },
  },
})

function doors(...options) {
  const ai = makeAi({ machines: [door] })
  const traces = options.map((each) => startTrace(ai, each))
  const report = startReport(ai)
  const all = [1, 2, 2].map((kind) => spawn(ai, { machine: door, kind }))
  send(ai, all[0].self, 'KNOCK', { delay: 0.5 })
  send(ai, all[1].self, 'RING')
  send(ai, all[2].self, 'RING', { delay: 9 })
  step(ai)
  remove(ai, all[2].self)
  run(ai, 119)
  all[1].forceState('Open')
  return { report: report.read(), entries: traces.map((trace) => trace.entries()) }
}

test('a trace has each transition with its reason and data, and the fate of each message', () => {
  const [all] = doors({}).entries
  expect(all.map((entry) => entry.reason ?? entry.status).join()).toBe(
    'sent,sent,sent,start,start,start,unhandled,dropped,delivered,on KNOCK,after 1 s,forced',
  )
  expect(all[9]).toMatchObject({
    time: 0.5,
    agent: 1,
    from: 'Shut',
    to: 'Open.Wide',
    exitData: { knocks: 0 },
    entryData: { knocks: 1 },
  })
  expect(formatTraceEntry(all[9])).toMatch(/0.50 s {2}door #1: Shut -> Open.Wide \(on KNOCK\)\n.*knocks=0\n.*knocks=1/)
})

test('a trace is filtered, and bounded', () => {
  const { entries } = doors({ agent: 1 }, { kind: 2 }, { state: 'Open' }, { machine: 'door', limit: 2 })
  expect(entries.map(({ length }) => length)).toEqual([5, 7, 3, 2])
  expect(entries[3][1].reason).toBe('forced')
  expect(() => doors({ state: 'Ajar' })).toThrow(/Shut, Open, Open.Wide/)
})

test('a report has the time in each state, the rows that never fired, and those who flip', () => {
  expect(doors().report).toMatchObject({
    secondsIn: { 'door.Open': 1, 'door.Open.Wide': 1 },
    neverFired: [{ from: 'Shut', reason: 'when never' }],
    flippers: [],
  })
  const machine = defineMachine({
    name: 'm',
    initial: 'A',
    states: { A: { transitions: [{ after: 0.2, to: 'B' }] }, B: { transitions: [{ after: 0.2, to: 'A' }] } },
  })
  const { ai } = spawn(makeAi({ machines: [machine] }), { machine })
  const report = startReport(ai)
  run(ai, 180)
  expect(report.read().flippers).toMatchObject([{ agent: 1, states: ['A', 'B'] }])
})

test('the checks find unreachable states, dead ends, shadowed rows and unhandled messages', () => {
  const transitions = [
    { after: 5, to: 'End' },
    { after: 1, when: 'ok', push: 'Aside' },
    { after: [2, 3], when: 'ok', to: 'Lost' },
  ]
  const machine = defineMachine({
    name: 'm',
    initial: 'A',
    messages: ['KNOCK', 'LOST'],
    guards: { ok: () => true },
    states: {
      A: { transitions },
      Aside: { transitions: [{ pop: true }] },
      Lost: { transitions: [{ to: 'A' }] },
      End: {},
    },
  })
  expect(checkMachines([machine, door]).map(({ type, name }) => `${type} ${name}`)).toEqual([
    'shadowed A',
    'unreachable Lost',
    'noWayOut End',
    'unhandled LOST',
    'unhandled RING',
  ])
})

test('tables and diagrams hold every row, and names stay text', () => {
  expect(toMarkdown(door)).toContain('| Open | after 1 s | to | Shut |')
  expect(toMermaid(door).match(/-->/g).length).toBe(5)
  const machine = defineMachine({
    name: 'm',
    initial: '=1+1',
    states: { '=1+1': { transitions: [{ to: 'a|"b", <i>' }] }, 'a|"b", <i>': {} },
  })
  expect(toCsv(machine)).toBe(`From,When,Action,To\n'=1+1,always,to,"a|""b"", <i>"\n`)
  expect(toMarkdown(machine)).toContain('a\\|"b", &#60;i&#62; |')
})

test('the forces of an agent’s behaviours add up to its force', () => {
  const a = walker(makeAi(), 0, 0, { always: { separate: true, wander: 0.1 } })
  spawn(a.ai, { x: 20 })
  const forces = watchForces(a.ai, a.self)
  step(a.ai)
  expect(forces.read().map(({ behavior }) => behavior)).toEqual(['separate', 'wander'])
  expect(forces.read().reduce((sum, { x }) => sum + x, 0)).toEqual(expect.closeTo(forceOf(a).x, 3))
})
