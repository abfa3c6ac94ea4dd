import { agent, type Agent, defineMachine, isAlive, listAgents, NONE, type Ref } from '../../index.js'
import { clampInto, contains, inset } from '../support.js'
import { game } from './game.js'
import { domainOf, MOUSE, rules } from './rules.js'

const data = { mouse: 'ref', lastX: 'f32', lastY: 'f32', ticksOutside: 'i32', sulkUntil: 'i32' } as const
type Cat = Agent<typeof data>

/** The nearest mouse in view. A cat that has just given up on one outside its domain minds only those inside. */
function chooseMouse(a: Cat): Ref {
  const nearest = a.nearestSeen(MOUSE)
  if (nearest === NONE || a.ai.tick >= a.data.sulkUntil) return nearest
  return (
    a.memories().find((memory) => memory.inView && contains(domainOf(a.ai), memory) && isLiving(a, memory.who))?.who ??
    NONE
  )
}

function isLiving(a: Cat, mouse: Ref): boolean {
  return isAlive(a.ai, mouse) && agent(a.ai, mouse).kind === MOUSE
}

function track(a: Cat): void {
  if (!a.sees(a.data.mouse)) return
  const mouse = agent(a.ai, a.data.mouse)
  a.data.lastX = mouse.x
  a.data.lastY = mouse.y
  a.data.ticksOutside = contains(domainOf(a.ai), mouse) ? 0 : a.data.ticksOutside + 1
}

function lastKnownSpot(a: Cat): { x: number; y: number } {
  return clampInto(inset(domainOf(a.ai), a.radius), { x: a.data.lastX, y: a.data.lastY })
}

export const cat = defineMachine({
  name: 'cat',
  initial: 'CatWander',
  messages: ['AFTER_YOU', 'DIE', 'NEXT_MOUSE'],
  data,
  guards: {
    seesMouse: (a) => chooseMouse(a) !== NONE,
    caughtMouse: (a) => a.touches(a.data.mouse) && isLiving(a, a.data.mouse),
    lostSight: (a) => !a.sees(a.data.mouse),
    outOfReach: (a) => a.data.ticksOutside > rules(a.ai).patience * a.ai.tickRate,
    atLastKnown: (a) => a.distanceTo(lastKnownSpot(a)) < 2 * a.radius,
    miceLeft: (a) => listAgents(a.ai, MOUSE).length > 0,
  },
  states: {
    CatWander: {
      maxSpeed: (a) => rules(a.ai).catWanderSpeed,
      enter(a) {
        a.target = NONE
        a.steer.wander()
      },
      transitions: [{ when: 'seesMouse', to: 'ChaseMouse' }],
    },
    ChaseMouse: {
      maxSpeed: (a) => rules(a.ai).catChaseSpeed,
      enter(a) {
        a.data.mouse = chooseMouse(a)
        a.data.ticksOutside = 0
        track(a)
        a.steer.pursue(a.data.mouse)
        a.send(a.data.mouse, 'AFTER_YOU', { delay: rules(a.ai).noticeDelay })
      },
      update: track,
      transitions: [
        { when: 'caughtMouse', to: 'KillMouse' },
        { when: 'lostSight', to: 'SeekMouse' },
        {
          when: 'outOfReach',
          to: 'CatWander',
          run: (a) => (a.data.sulkUntil = a.ai.tick + rules(a.ai).sulk * a.ai.tickRate),
        },
      ],
    },
    SeekMouse: {
      maxSpeed: (a) => rules(a.ai).catSeekSpeed,
      enter: (a) => a.steer.arrive(lastKnownSpot(a)),
      transitions: [
        { when: 'seesMouse', to: 'ChaseMouse' },
        { when: 'atLastKnown', to: 'CatWander' },
        { after: (a) => rules(a.ai).seekLimit, to: 'CatWander' },
      ],
    },
    KillMouse: {
      maxSpeed: 0,
      enter(a) {
        a.stop()
        game.world(a.ai).kills++
        // DIE arrives later in this tick, and a second cat may reach the mouse before then.
        if (isAlive(a.ai, a.data.mouse)) agent(a.ai, a.data.mouse).kind = 0
        a.send(a.data.mouse, 'DIE')
        a.send(a.self, 'NEXT_MOUSE', { delay: rules(a.ai).mealTime, scope: 'state' })
      },
      on: {
        NEXT_MOUSE: [
          { when: 'miceLeft', to: 'CatWander' },
          { to: 'CatWander', run: (a) => (game.world(a.ai).roundOver = true) },
        ],
      },
    },
  },
})
