import { defineMachine, NONE } from 'prowl-ecs'

const PREDATOR = 1
const PREY = 2
const WARNING_DELAY = { delay: 0.25 }

/** The machine of `hunt`, with closures in place of `seeing` and `evadeNearest`. Its agents do exactly the same. */
export const huntByHooks = defineMachine({
  name: 'hunt',
  initial: 'Wander',
  messages: ['WARNING'],
  data: { friend: 'ref', warnings: 'i32' },
  guards: {
    seesPrey: (a) => a.nearestSeen(PREY) !== NONE,
    seesPredator: (a) => a.nearestSeen(PREDATOR) !== NONE,
    seesNobody: (a) => a.nearestSeen() === NONE,
  },
  global: { on: { WARNING: { run: (a) => void a.data.warnings++ } } },
  states: {
    Wander: {
      enter(a) {
        a.target = NONE
        a.steer.wander()
      },
      transitions: [
        { when: 'seesPredator', to: 'Evade' },
        { when: 'seesPrey', to: 'Chase' },
      ],
    },
    Chase: {
      enter: (a) => a.steer.pursue(a.nearestSeen()),
      update(a) {
        const nearest = a.nearestSeen()
        if (nearest !== a.target) a.steer.pursue(nearest)
      },
      transitions: [{ when: 'seesNobody', to: 'Wander' }],
    },
    Evade: {
      enter(a) {
        a.steer.evade(a.nearestSeen())
        if (a.data.friend !== NONE) a.send(a.data.friend, 'WARNING', WARNING_DELAY)
      },
      update(a) {
        const nearest = a.nearestSeen()
        if (nearest !== a.target) a.steer.evade(nearest)
      },
      transitions: [{ when: 'seesNobody', to: 'Wander' }],
    },
  },
})
