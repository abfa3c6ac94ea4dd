import { agent, defineMachine, listAgents, ProwlError, redefine, restore, snapshot, stateHash } from 'prowl-ecs'
import { expect, test } from 'vitest'
import { makeAi, range, record, run, seeded, spawn } from '../../support/world'

/* A design is a machine as plain data. Its states and fields have ids, which stay the same through every edit. */

const TICK_RATE = 10
const LARGEST = { u8: 255, u16: 65535, i32: 2 ** 31 - 1, f32: 2 ** 24, f64: Infinity }
const TYPES = Object.keys(LARGEST)

function makeDice(seed) {
  const draw = seeded(seed)
  let lastId = 0
  const whole = (low, high) => Math.floor(draw(low, high + 1))
  return { whole, pick: (list) => list[whole(0, list.length - 1)], chance: (odds) => draw() < odds, id: () => ++lastId }
}

const childrenOf = (design, parent) => design.states.filter((state) => state.parent === parent)
const leavesOf = (design) => design.states.filter(({ id }) => childrenOf(design, id).length === 0)
const find = (design, id) => design.states.find((state) => state.id === id)
const pathOf = (design, id) => (id ? [...pathOf(design, find(design, id).parent), find(design, id)] : [])
const nameOf = (design, id) =>
  pathOf(design, id)
    .map(({ name }) => name)
    .join('.')
const firstLeaf = (design, id) => (childrenOf(design, id)[0] ? firstLeaf(design, childrenOf(design, id)[0].id) : id)

function addState(design, dice, parent) {
  const id = dice.id()
  design.states.push({
    id,
    name: `S${id}`,
    parent,
    rows: [],
    maxSpeed: dice.chance(0.5) ? dice.whole(1, 99) : undefined,
  })
  return design.states.at(-1)
}

/** A row that led inside its own state would start its time again, which the model leaves out. */
function addRow(design, dice) {
  const state = dice.pick(design.states)
  const targets = leavesOf(design).filter(({ id }) => !pathOf(design, id).includes(state))
  if (targets.length > 0)
    state.rows.splice(dice.whole(0, 1), 0, { to: dice.pick(targets).id, ticks: dice.whole(3, 60) })
}

function addField(design, dice) {
  const id = dice.id()
  design.fields.push({ id, name: `f${id}`, type: dice.pick(TYPES) })
}

const EDITS = {
  addRow,
  addField,
  addState: (design, dice) => addState(design, dice, dice.pick(design.states).parent),
  removeRow: (design, dice) => dice.pick(design.states).rows.shift(),
  changeDelay: (design, dice) => dice.pick(design.states).rows.forEach((row) => (row.ticks = dice.whole(3, 60))),
  changeSpeed: (design, dice) => (dice.pick(design.states).maxSpeed = dice.pick([undefined, 7])),
  reorderRows: (design, dice) => dice.pick(design.states).rows.reverse(),
  reorder: (design) => [design.states, design.fields].forEach((list) => list.reverse()),
  renameState: (design, dice) => (dice.pick(design.states).name = `R${dice.id()}`),
  renameField: (design, dice) => (dice.pick(design.fields).name = `r${dice.id()}`),
  retype: (design, dice) => (dice.pick(design.fields).type = dice.pick(TYPES)),
  removeField: (design) => design.fields.length > 1 && design.fields.pop(),
  nest(design, dice) {
    const inner = dice.pick(design.states)
    inner.parent = addState(design, dice, inner.parent).id
  },
  removeState(design, dice) {
    const gone = dice.pick(leavesOf(design))
    if (childrenOf(design, gone.parent).length === 1) return
    design.states = design.states.filter((state) => state !== gone)
    for (const state of design.states) state.rows = state.rows.filter(({ to }) => to !== gone.id)
  },
}

function makeDesign(dice) {
  const design = { states: [], fields: [] }
  range(3, () => addState(design, dice, 0))
  range(4, () => addState(design, dice, dice.pick(design.states).id))
  range(10, () => addRow(design, dice))
  range(3, () => addField(design, dice))
  return design
}

function build(design, onEnter = () => {}) {
  const inside = (parent) => {
    const states = childrenOf(design, parent).map(({ id, name, rows, maxSpeed }) => [
      name,
      {
        ...inside(id),
        maxSpeed,
        enter: (a) => onEnter(a, id),
        transitions: rows.map(({ to, ticks }) => ({ after: ticks / TICK_RATE, to: nameOf(design, to) })),
      },
    ])
    return states.length > 0 ? { initial: states[0][0], states: Object.fromEntries(states) } : {}
  }
  return defineMachine({
    name: 'm',
    data: Object.fromEntries(design.fields.map(({ name, type }) => [name, type])),
    ...inside(0),
  })
}

/** Agents that began at different times, and what the model knows of each. */
function populate(design, dice) {
  const models = new Map()
  const machine = build(design, (a, id) => {
    if (!models.get(a.self).isSaved) Object.assign(models.get(a.self), { leaf: id }).entered.set(id, a.ai.tick)
  })
  const ai = makeAi({ machines: [machine], tickRate: TICK_RATE })
  const isZero = design.fields.map(() => dice.chance(0.3))
  range(4, () => {
    const values = design.fields.map(({ type }, index) =>
      isZero[index] ? 0 : Math.min(LARGEST[type], dice.pick([5, 5, 300, 70000])),
    )
    const data = Object.fromEntries(design.fields.map(({ name }, index) => [name, values[index]]))
    const { self } = spawn(ai, { machine, data, steering: { maxSpeed: 100 } })
    models.set(self, { entered: new Map(), values: new Map(design.fields.map(({ id }, index) => [id, values[index]])) })
    run(ai, dice.whole(1, 40))
  })
  for (const model of models.values()) model.isSaved = true
  return { ai, models }
}

/** The options that tell the whole truth about some edits. */
function changesBetween(before, after) {
  const changes = { rename: {}, drop: [] }
  const note = (from, to) =>
    to === undefined ? changes.drop.push(`m.${from}`) : from !== to && (changes.rename[`m.${from}`] = `m.${to}`)
  for (const { id } of before.states) note(nameOf(before, id), find(after, id) && nameOf(after, id))
  for (const { id, name } of before.fields) note(name, after.fields.find((field) => field.id === id)?.name)
  return changes
}

function mustBeRefused(before, after, models, isTold) {
  return [...models.values()].some(
    ({ leaf, values }) =>
      (!isTold && (!find(after, leaf) || nameOf(after, leaf) !== nameOf(before, leaf))) ||
      before.fields.some(({ id, name }) => {
        const field = after.fields.find((other) => other.id === id && (isTold || other.name === name))
        return field ? values.get(id) > LARGEST[field.type] : !isTold && values.get(id) !== 0
      }),
  )
}

function expectedOf(design, { leaf, entered, values }, now) {
  const data = Object.fromEntries(design.fields.map(({ id, name }) => [name, values.get(id) ?? 0]))
  if (!find(design, leaf)) return { data, state: nameOf(design, firstLeaf(design, 0)), maxSpeed: 100 }
  const path = pathOf(design, leaf)
  const entryOf = (depth) => entered.get(path[depth].id) ?? entryOf(depth + 1)
  const moves = path.flatMap(({ rows }, depth) =>
    rows.map(({ to, ticks }) => ({ to: nameOf(design, to), tick: Math.max(now, entryOf(depth) + ticks) })),
  )
  return {
    data,
    state: nameOf(design, leaf),
    maxSpeed: path.findLast((state) => state.maxSpeed)?.maxSpeed ?? 100,
    move: moves.toSorted((one, other) => one.tick - other.tick)[0],
  }
}

function tryEdits(seed) {
  const dice = makeDice(seed)
  const before = makeDesign(dice)
  const { ai: live, models } = populate(before, dice)
  const after = structuredClone(before)
  range(dice.whole(1, 6), () => dice.pick(Object.values(EDITS))(after, dice))
  const isTold = dice.chance(0.7)
  const changes = isTold ? changesBetween(before, after) : {}
  const machines = [build(after)]
  const loaded = makeAi({ machines, tickRate: TICK_RATE })
  const [saved, hashes] = [snapshot(live), [live, loaded].map(stateHash)]
  if (mustBeRefused(before, after, models, isTold)) {
    expect(() => restore(loaded, saved, changes)).toThrow(ProwlError)
    expect(() => redefine(live, { machines, ...changes })).toThrow(/drop: \['(field:)?m\./)
    expect([live, loaded].map(stateHash)).toEqual(hashes)
    return 'refused'
  }
  restore(loaded, saved, changes)
  redefine(live, { machines, ...changes })
  expect(stateHash(live)).toBe(stateHash(loaded))
  const expected = listAgents(loaded).map((ref) => {
    const { move, ...now } = expectedOf(after, models.get(ref), loaded.tick)
    const { data, state, entity } = agent(loaded, ref)
    expect({ data: { ...data }, state, maxSpeed: loaded.components.Steering.maxSpeed[entity] }).toEqual(now)
    return move
  })
  const moves = record(loaded, 'transition')
  for (const ai of [live, loaded]) run(ai, 70)
  expected.forEach(
    (move, index) => move && expect(moves.find((event) => event.agent === index + 1)).toMatchObject(move),
  )
  expect(stateHash(live)).toBe(stateHash(loaded))
  return 'loaded'
}

test('after random edits a save is right by a plain model or is refused, and redefine does the same', () => {
  const outcomes = range(Number(process.env.SEEDS ?? 400), (seed) => {
    try {
      return tryEdits(seed)
    } catch (error) {
      error.message = `Seed ${seed}: ${error.message}`
      throw error
    }
  })
  expect(outcomes.filter((outcome) => outcome === 'loaded').length).toBeGreaterThan(200)
  expect(outcomes.filter((outcome) => outcome === 'refused').length).toBeGreaterThan(40)
})
