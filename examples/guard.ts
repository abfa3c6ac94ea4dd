// A guard that walks its round, goes to look at noises, and takes the round up again.
import { addEntity, createWorld } from 'bitecs'
// #region guard
import { attach, createAi, defineMachine, makeSound, onEvent, step } from 'prowl-ecs'
import { goTo, navigation } from 'prowl-ecs/navigation'

const POSTS = [
  { x: 50, y: 50 },
  { x: 350, y: 50 },
]

const guard = defineMachine({
  name: 'guard',
  initial: 'Patrol',
  data: { post: 'i32' },
  guards: { alert: (a) => a.alert, calm: (a) => !a.alert },
  states: {
    Patrol: {
      initial: 'Walk',
      transitions: [{ when: 'alert', push: 'Investigate' }],
      states: {
        Walk: { enter: (a) => goTo(a, POSTS[a.data.post % 2]), on: { ARRIVED: { to: 'Wait' } } },
        Wait: { transitions: [{ after: [1, 2], to: 'Walk', run: (a) => a.data.post++ }] },
      },
    },
    Investigate: {
      enter: (a) => goTo(a, a.memories()[0] ?? a, { orNearest: true }),
      transitions: [{ when: 'calm', pop: true }],
    },
  },
})

const ai = createAi(createWorld(), {
  machines: [guard],
  extensions: [navigation()],
  level: { obstacles: [{ shape: 'circle', x: 200, y: 50, radius: 60 }] },
})
attach(ai, addEntity(ai.world), { machine: guard, steering: {}, perception: { attention: {} } })
// #endregion

onEvent(ai, (event) => event.type === 'transition' && console.log(`${event.to} (${event.reason})`))
while (ai.tick < 900) {
  if (ai.tick === 200) makeSound(ai, { x: 100, y: 200, range: 900 })
  step(ai)
}
