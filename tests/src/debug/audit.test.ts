import * as prowl from 'prowl-ecs'
import { startAudit } from 'prowl-ecs/debug'
import { goTo, navigation } from 'prowl-ecs/navigation'
import {
  action,
  condition,
  defineTree,
  reactiveSelector,
  reactiveSequence,
  RUNNING,
  startTree,
  wait,
} from 'prowl-ecs/trees'
import { describe, expect, test } from 'vitest'
import { box, corners, makeAi, range, spawn, walker, wall } from '../../support/world'

const { defineMachine, endTick, step, steeringSystem } = prowl
const FAR = { x: 600, y: 0 }

/** `build` makes the agents, and may return what the host does in place of `step`. */
function audit(build, options = {}, seconds = 40) {
  const ai = makeAi({ ...options, extensions: [navigation(), ...(options.extensions ?? [])] })
  const watching = startAudit(ai)
  const tick = build(ai)
  while (ai.tick < seconds * ai.tickRate) (typeof tick === 'function' ? tick : step)(ai)
  return watching.findings()
}

function machineOf(states, rest = {}) {
  return defineMachine({
    name: 'm',
    initial: Object.keys(states)[0],
    guards: { always: () => true, never: () => false },
    states,
    ...rest,
  })
}

describe.each([10, 60])('at %i Hz the audit finds', (tickRate) => {
  function expectOnly(kind, agent, build, options) {
    const findings = audit(build, { tickRate, ...options })
    expect(findings).toEqual([
      { kind, agent, tick: expect.any(Number), message: expect.stringMatching(/^At tick .*\.$/) },
    ])
    expect(findings[0].message).toContain(`At tick ${findings[0].tick}, agent ${agent} `)
  }

  test('an order that cannot move its agent', () =>
    expectOnly('stalled', 1, (ai) => goTo(walker(ai, 0, 0, { maxSpeed: 0 }), FAR)))

  test('an order in a world whose host never steers', () =>
    expectOnly('stalled', 1, (ai) => (walker(ai, 0, 0).steer.arrive(FAR), endTick)))

  test('an agent that is stuck behind a wall and does nothing about it', () =>
    expectOnly('standing', 1, (ai) => walker(ai, 0, 0).steer.arrive(FAR), {
      level: { obstacles: [wall([99, -999], [99, 999])] },
    }))

  test('a trip over ground that is far slower than the planner was told', () =>
    expectOnly('slow', 1, (ai) => goTo(walker(ai, 0, 0), FAR), {
      level: { zones: [{ id: 'tar', points: corners(50, -999, 500, 1998), speed: 0.05, cost: 1 }] },
    }))

  test('an agent that a host’s physics has let into a wall', () =>
    expectOnly(
      'inWall',
      1,
      (ai) => {
        const a = spawn(ai, { x: 0, y: 0 })
        return () => (a.teleport({ x: Math.min(ai.tick * 3, 150), y: 0 }), steeringSystem(ai), endTick(ai))
      },
      { level: { obstacles: [box(100, -50, 100, 100)] } },
    ))

  test('one solid agent inside another', () =>
    expectOnly('overlap', 1, (ai) => range(2, (x) => spawn(ai, { x, y: 0, solid: true }))))

  test('flickering between states', () => {
    const machine = machineOf({
      A: { transitions: [{ when: 'always', to: 'B' }] },
      B: { transitions: [{ when: 'always', to: 'A' }] },
    })
    expectOnly('flicker', 1, (ai) => spawn(ai, { machine }), { machines: [machine] })
  })

  test('flickering between branches', () => {
    const tree = defineTree({
      name: 't',
      root: reactiveSelector(
        reactiveSequence(
          condition('odd', (a) => a.ai.tick % 2 === 1),
          action('flee', { update: () => RUNNING }),
        ),
        wait(1),
      ),
    })
    expectOnly('flicker', 1, (ai) => startTree(spawn(ai), tree), { extensions: [tree] })
  })

  test.each([
    [
      'in a state with no way out',
      {
        Work: {
          enter: (a) => a.claim(1),
          initial: 'Busy',
          states: { Busy: { transitions: [{ after: 1, to: 'Dead' }] }, Dead: {} },
        },
      },
    ],
    [
      'in a state that stays suspended',
      {
        Work: { enter: (a) => a.claim(1), transitions: [{ after: 1, push: 'Flee' }] },
        Flee: { transitions: [{ when: 'never', pop: true }] },
      },
    ],
  ])('a claim %s', (_, states) => {
    const machine = machineOf(states)
    expectOnly('claim', 2, (ai) => [spawn(ai, FAR), spawn(ai, { machine })], { machines: [machine] })
  })
})

describe('the audit finds nothing in a game whose agents', () => {
  const level = {
    bounds: { x: -300, y: -200, width: 1000, height: 400 },
    obstacles: [
      wall([200, -200], [200, -15]),
      wall([200, 15], [200, 200]),
      { shape: 'circle', x: 500, y: 150, radius: 20 },
    ],
    rooms: [
      { id: 'a', points: corners(-300, -200, 500, 400) },
      { id: 'b', points: corners(200, -200, 500, 400) },
    ],
    doors: [
      {
        id: 'gate',
        points: [
          [200, -15],
          [200, 15],
        ],
        rooms: ['a', 'b'],
        open: false,
      },
    ],
  }

  test.each([goTo, (a, goal) => a.steer.arrive(goal)])('wait at a door until it opens (%#)', (go) => {
    const findings = audit(
      (ai) => {
        go(walker(ai, 0, 0), FAR)
        return () => (prowl.setDoorOpen(ai, 'gate', ai.tick > 1800), step(ai))
      },
      { level },
    )
    expect(findings).toEqual([])
  })

  test('queue through a door, and round a place that they cannot all stand on', () => {
    const findings = audit(
      (ai) =>
        range(40, (index) =>
          goTo(
            walker(ai, -20 * (index >> 3), 20 * (index % 8) - 70, { always: { avoidAgents: true } }, { solid: true }),
            FAR,
            { openDoors: true },
          ),
        ),
      { level },
      60,
    )
    expect(findings).toEqual([])
  })

  test('stand guard at posts that they hold for ever, beside a marker in a wall', () => {
    const machine = machineOf({
      Guard: {
        enter: (a) =>
          goTo(
            a,
            a.near(999, 2).find((post) => a.claim(post) >= 0),
          ),
      },
    })
    const findings = audit(
      (ai) => {
        for (const y of [-99, 99]) [spawn(ai, { x: -200, y, kind: 2 }), walker(ai, 0, y, {}, { machine })].pop()
        spawn(ai, { x: 500, y: 150 })
      },
      { level, machines: [machine] },
    )
    expect(findings).toEqual([])
  })

  test('patrol, circle a point, fire on a beat, and turn as slowly as a ship', () => {
    const machine = machineOf({
      Aim: { transitions: [{ after: 0.05, to: 'Fire' }] },
      Fire: { transitions: [{ when: 'always', to: 'Aim' }] },
    })
    const findings = audit(
      (ai) => {
        walker(ai, 0, 0).steer.followPath([FAR, { x: 0, y: 99 }], { mode: 'loop' })
        walker(ai, 0, 0, {}, { machine }).steer.seek(FAR)
        walker(ai, 0, 0, { maxForce: 15, maxTurnRate: 0.3 }, { vx: -140 }).steer.arrive(FAR)
      },
      { machines: [machine] },
      90,
    )
    expect(findings).toEqual([])
  })
})

test('a restore takes back the findings that it undoes, and `stop` ends the watch', () => {
  const ai = makeAi()
  range(2, (x) => spawn(ai, { x, y: 0, solid: true }))
  const [watching, saved] = [startAudit(ai), prowl.snapshot(ai)]
  while (watching.findings().length === 0) step(ai)
  prowl.restore(ai, saved)
  expect(watching.findings()).toEqual([])
  watching.stop()
  while (ai.tick < 600) step(ai)
  expect(watching.findings()).toEqual([])
})
