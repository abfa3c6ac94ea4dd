import { defineMachine } from 'prowl-ecs'

export const wolf = defineMachine({
  name: 'wolf',
  initial: 'Prowl',
  states: { Prowl: { maxSpeed: 60, enter: (a) => a.steer.wander() } },
})
