// #region search
import { defineMachine, notSeeing, seeing } from 'prowl-ecs'
import { goTo, searchFor } from 'prowl-ecs/navigation'
import { GUARD, THIEF, thief } from './house.js'
import { walkOn, withGuards } from './patrol.js'

export const guard = defineMachine({
  name: 'guard',
  initial: 'Patrol',
  messages: ['ALARM'],
  guards: { seesThief: seeing(THIEF), lostThief: notSeeing(THIEF) },
  states: {
    Patrol: {
      maxSpeed: 40,
      enter: walkOn,
      on: { ARRIVED: { to: 'Patrol', reenter: true }, ALARM: { to: 'Search' } },
      transitions: [{ when: 'seesThief', to: 'Chase' }],
    },
    Chase: {
      enter: (a) => goTo(a, thief),
      exit: (a) => void a.broadcast('ALARM', { kind: GUARD }),
      transitions: [{ when: 'lostThief', to: 'Search' }],
    },
    Search: {
      enter: (a) => searchFor(a, thief, { within: 250 }),
      on: { UNREACHABLE: { to: 'Patrol' } },
      transitions: [
        { when: 'seesThief', to: 'Chase' },
        { after: 12, to: 'Patrol' },
      ],
    },
  },
})

export default withGuards(guard)
// #endregion
