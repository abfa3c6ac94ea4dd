import { removeEntity } from 'bitecs'
import { agent, type Agent, defineMachine, isAlive, NONE } from '../../index.js'
import { CAT, rules } from './rules.js'

const data = { cat: 'ref' } as const

function escape(a: Agent<typeof data>): void {
  a.data.cat = a.nearestSeen(CAT) || a.data.cat
  const { cat } = a.data
  const far = a.distanceTo(cat) > rules(a.ai).hideDistance
  a.steer.off(far ? 'evade' : 'hide')
  if (far) a.steer.hide(cat)
  else a.steer.evade(cat)

  if (isAlive(a.ai, cat) && agent(a.ai, cat).sees(a.self)) a.cancel(a.self, 'SAFE_HERE')
  else a.send(a.self, 'SAFE_HERE', { delay: rules(a.ai).safeDelay, once: true, scope: 'state' })
}

export const mouse = defineMachine({
  name: 'mouse',
  initial: 'MouseWander',
  messages: ['AFTER_YOU', 'SAFE_HERE', 'DIE'],
  data,
  guards: {
    seesCat: (a) => a.nearestSeen(CAT) !== NONE,
    living: (a) => a.state !== 'Dead',
  },
  global: { on: { DIE: { when: 'living', to: 'Dead' } } },
  states: {
    MouseWander: {
      maxSpeed: (a) => rules(a.ai).mouseWanderSpeed,
      enter: (a) => a.steer.wander(),
      transitions: [{ when: 'seesCat', to: 'EvadeCat' }],
      on: { AFTER_YOU: { to: 'EvadeCat', run: (a, message) => (a.data.cat = message.from) } },
    },
    EvadeCat: {
      maxSpeed: (a) => rules(a.ai).mouseEvadeSpeed,
      enter: escape,
      update: escape,
      on: {
        AFTER_YOU: { run: (a, message) => (a.data.cat = message.from) },
        SAFE_HERE: { to: 'MouseWander' },
      },
    },
    Dead: {
      enter(a) {
        a.kind = 0
        a.stop()
        a.steer.clear()
      },
      update(a) {
        if (a.timeInState >= rules(a.ai).removalDelay) removeEntity(a.ai.world, a.entity)
      },
    },
  },
})
