import { restore, snapshot } from 'prowl-ecs'
import {
  action,
  condition,
  cooldown,
  defineTree,
  RUNNING,
  selector,
  sequence,
  startTree,
  SUCCESS,
  wait,
} from 'prowl-ecs/trees'
import { expect, test } from 'vitest'
import { makeAi, record, run, spawn } from '../../support/world'

const once = (name) => action(name, {})
const lasting = (name) => action(name, { update: () => RUNNING })
const walk = action('walk', { update: (a) => (a.ai.tick >= 120 ? SUCCESS : RUNNING) })
const never = condition('never', () => false)
const pay = lasting('pay')

/** Saves after a second under one root, and gives the actions that are entered under another, with their ticks. */
function enteredAfterEdit(before, after, changes) {
  const [old, edited] = [before, after].map((root) => defineTree({ name: 't', root }))
  const [first, second] = [old, edited].map((tree) => makeAi({ extensions: [tree] }))
  startTree(spawn(first), old)
  run(first, 60)
  restore(second, snapshot(first), changes)
  const events = record(second, 'transition')
  run(second, 200)
  return events.flatMap(({ tick, to }) => (to ? `${to} ${tick}` : []))
}

test.each([
  ['an action before it', sequence(once('dig'), wait(2), pay), sequence(once('dig'), once('sing'), wait(2), pay)],
  [
    'another in an earlier branch',
    selector(sequence(never, once('aim')), sequence(wait(2), pay)),
    selector(sequence(never, once('aim'), wait(3), lasting('explode')), sequence(wait(2), pay)),
  ],
  [
    'its branch swapped with another',
    selector(sequence(never, wait(3), lasting('explode')), sequence(wait(2), pay)),
    selector(sequence(wait(2), pay), sequence(never, wait(3), lasting('explode'))),
  ],
  ['its only companion renamed', sequence(wait(2), lasting('earn')), sequence(wait(2), pay)],
  [
    'a second use of it',
    selector(sequence(walk, pay)),
    selector(sequence(never, walk, lasting('explode')), sequence(walk, pay)),
  ],
])('a running node goes on in its own branch, with %s', (_, before, after) =>
  expect(enteredAfterEdit(before, after)).toEqual(['pay 120']),
)

test('a cooldown outlasts a new first action under it', () => {
  const boss = (...attack) => sequence(selector(cooldown(100, sequence(...attack, once('nuke'))), pay), wait(2))
  expect(enteredAfterEdit(boss(), boss(once('roar')))).toEqual(['pay 120'])
})

test('a wait that has been removed is not taken for one in another branch', () => {
  const before = selector(sequence(never, once('aim')), sequence(wait(2), pay))
  const after = selector(sequence(never, once('aim'), wait(3), lasting('explode')), pay)
  expect(() => enteredAfterEdit(before, after)).toThrow("drop: ['t.@wait after aim']")
  expect(enteredAfterEdit(before, after, { drop: ['t.@wait after aim'] })).toEqual(['pay 60'])
})
