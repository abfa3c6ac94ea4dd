import { addEntity, createWorld } from 'bitecs'
import { agent, attach, createAi, defineMachine, NONE, notSeeing, seeing, step } from 'prowl-ecs'
// #region tree
import {
  action,
  condition,
  defineTree,
  during,
  reactiveSelector,
  RUNNING,
  sequence,
  startTree,
  wait,
  walkTo,
} from 'prowl-ecs/trees'

const [MINE, WOLF] = [2, 4]

const miner = defineTree({
  name: 'miner',
  data: { mine: 'ref', gold: 'i32' },
  root: reactiveSelector(
    sequence(
      condition('sees a wolf', (a) => a.nearestSeen(WOLF) !== NONE),
      action('flee', { enter: (a) => a.steer.evade(a.nearestSeen(WOLF)), update: () => RUNNING }),
    ),
    during(
      'a shift',
      { enter: (a) => void (a.data.mine = a.best(900, MINE, (mine) => -a.distanceTo(mine))) },
      sequence(
        condition('has a place', (a) => a.data.mine !== NONE),
        walkTo('go to work', (a) => a.data.mine),
        wait(2),
        action('get paid', { enter: (a) => a.data.gold++ }),
      ),
    ),
  ),
})

const ai = createAi(createWorld(), { extensions: [miner] })
const dwarf = agent(ai, attach(ai, addEntity(ai.world), { steering: {}, perception: {} }))
startTree(dwarf, miner)
// #endregion

attach(ai, addEntity(ai.world), { x: 200, y: 0, kind: MINE })
while (miner.agents(ai).gold[dwarf.entity] === 0) step(ai)
console.log(`The miner is paid at tick ${ai.tick}.`)

// #region choose
export const boss = defineMachine({
  name: 'boss',
  initial: 'Think',
  scores: { closeUp: (a) => (a.distanceTo(a.nearestSeen()) < 60 ? 0.9 : 0), always: () => 0.3 },
  states: {
    Think: {
      transitions: [
        {
          after: 0.5,
          choose: [
            { to: 'Slam', score: 'closeUp', cooldown: 4 },
            { to: 'Shoot', score: 'always' },
          ],
        },
      ],
    },
    Slam: { transitions: [{ after: 1, to: 'Think' }] },
    Shoot: { transitions: [{ after: 1, to: 'Think' }] },
  },
})
// #endregion

// #region team
export const guard = defineMachine({
  name: 'guard',
  initial: 'Watch',
  messages: ['LOOK'],
  guards: { isNear: (a, { ref }) => a.distanceTo(ref) < 400 },
  states: {
    Watch: {
      update(a) {
        const sighting = a.lastKnown(a.nearestSeen())
        if (sighting) a.broadcast('LOOK', { ref: sighting.who, point: sighting, radius: 300, once: true })
      },
      on: {
        LOOK: {
          when: 'isNear',
          to: 'Surround',
          run: (a, { ref, point = a }) => a.remember({ who: ref, x: point.x, y: point.y }),
        },
      },
    },
    Surround: {
      enter(a) {
        const thief = a.memories()[0]?.who ?? NONE
        if (a.claim(thief, { slots: 3 }) >= 0) a.steer.pursue(thief) // Both end when Surround does.
      },
    },
  },
})
// #endregion

// #region sight
export const deer = defineMachine({
  name: 'deer',
  initial: 'Graze',
  guards: { seesWolf: seeing(WOLF), isSafe: notSeeing(WOLF) },
  states: {
    Graze: { enter: (a) => a.steer.wander(), transitions: [{ when: 'seesWolf', to: 'Bolt' }] },
    Bolt: { enter: (a) => a.steer.evadeNearest(WOLF), transitions: [{ when: 'isSafe', to: 'Graze' }] },
  },
})
// #endregion

// #region names
export const swimmer = defineMachine({
  name: 'swimmer',
  initial: 'Swim',
  data: { species: 'u8', energy: 'f32' },
  valueNames: { species: { shark: 1, cod: 2 } },
  namedBy: 'species', // The trace says "shark #3".
  describe: (a) => ({ hunger: a.data.energy < 300 ? 'hungry' : 'fed' }),
  states: { Swim: {} },
})
// #endregion
