// #region chase
import { defineMachine, notSeeing, seeing } from 'prowl-ecs'
import { goTo } from 'prowl-ecs/navigation'
import { THIEF, thief } from './house.js'
import { walkOn, withGuards } from './patrol.js'

export default withGuards(
  defineMachine({
    name: 'guard',
    initial: 'Patrol',
    guards: { seesThief: seeing(THIEF), lostThief: notSeeing(THIEF) },
    states: {
      Patrol: {
        maxSpeed: 40,
        enter: walkOn,
        on: { ARRIVED: { to: 'Patrol', reenter: true } },
        transitions: [{ when: 'seesThief', to: 'Chase' }],
      },
      Chase: { enter: (a) => goTo(a, thief), transitions: [{ when: 'lostThief', to: 'Patrol' }] },
    },
  }),
)
// #endregion
