import {
  agent,
  type Agent,
  type Ai,
  defineMachine,
  type Input,
  isAlive,
  isDoorOpen,
  makeSound,
  NONE,
  setDoorOpen,
} from '../../index.js'
import { goTo } from '../../navigation/index.js'
import { houseOf, standStill } from './keeper-data.js'
import { forgetDen, isHeeded, noteMeow } from './patience.js'
import { CAT, game, isMarked, mark, rules } from './rules.js'

/** `struggle` runs from 0 to 1, where it breaks free. `grabs` counts how often it has been picked up. */
const data = { house: 'i32', struggle: 'f32', grabs: 'i32', restUntil: 'i32', meowedAt: 'i32' } as const
type Cat = Agent<typeof data>

/** What the cat can knock over or nudge is within this many of its radii. */
const PAW_REACH = 6
/** Struggling wears off at this many struggles a second. */
const TIRING = 1
const CRASH_STRENGTH = 1.6
const SCRIPT_EFFORT = 0.6

export function isScripted(a: Cat): boolean {
  const { player, playedUntil, wishX, wishY } = game.world(a.ai)
  return a.self !== player || (a.ai.tick >= playedUntil && wishX === 0 && wishY === 0)
}

function meow(a: Cat): void {
  a.data.meowedAt = a.ai.tick
  noteMeow(a)
  // The keeper takes no notice of a cat that it has caged.
  if (a.state !== 'Caged' && isHeeded(a)) a.makeSound({ range: rules(a.ai).meowRange })
}

function knockOver(a: Cat): void {
  const thing = houseOf(a).breakables.find(
    (near) => !isMarked(a.ai, 'used', near.index) && a.distanceTo(near) <= PAW_REACH * a.radius,
  )
  if (!thing || a.state !== 'Free') return
  mark(a.ai, 'used', [thing.index], true)
  makeSound(a.ai, { x: thing.x, y: thing.y, range: rules(a.ai).crashRange, strength: CRASH_STRENGTH })
}

function nudgeDoor(a: Cat): void {
  const door = a.ai.level.doors.find(
    ({ points: [from, to] }) =>
      a.distanceTo({ x: (from[0] + to[0]) / 2, y: (from[1] + to[1]) / 2 }) <= PAW_REACH * a.radius,
  )
  if (door && a.state === 'Free') setDoorOpen(a.ai, door.id, !isDoorOpen(a.ai, door.id))
}

function strugglesNeeded(a: Cat): number {
  return a.state === 'Caged' ? rules(a.ai).rattles : rules(a.ai).wriggles
}

function struggle(a: Cat): void {
  if (a.state !== 'Free') a.data.struggle += 1.01 / strugglesNeeded(a)
}

/** The scripted cat fights on every other trip, and always rattles its cage. */
function stayHeld(a: Cat): void {
  const fights = a.state === 'Caged' ? a.timeInState > 3 : a.data.grabs % 2 === 0
  if (isScripted(a) && fights && a.ai.tick % Math.ceil(a.ai.tickRate / 7) === 0) struggle(a)
  if (a.data.struggle < 1)
    a.data.struggle = Math.max(0, a.data.struggle - TIRING / (strugglesNeeded(a) * a.ai.tickRate))
}

/** It goes from one piece of mischief to the next, and sits a while after each. */
function prowlByScript(a: Cat): void {
  a.steer.off('matchVelocity')
  if (a.steer.isOn('followPath') && !a.arrived && !a.stuck) return
  if (a.steer.isOn('followPath') && a.data.restUntil === 0) {
    knockOver(a)
    if (a.random() < 0.85) meow(a)
    a.data.restUntil = a.ai.tick + (2 + 6 * a.random()) * a.ai.tickRate
  }
  if (a.ai.tick < a.data.restUntil) return
  const { breakables, hideouts, patrol } = houseOf(a)
  const choices = [breakables, hideouts, hideouts, patrol.flatMap((stop) => stop.points)].filter(
    (places) => places.length > 0,
  )
  const places = choices[Math.floor(a.random() * choices.length)]
  a.data.restUntil = 0
  a.steer.off('followPath')
  goTo(a, places[Math.floor(a.random() * places.length)], {
    orNearest: true,
    within: places === breakables ? 2.5 * a.radius : 0,
  })
}

function prowl(a: Cat): void {
  if (isScripted(a)) return prowlByScript(a)
  const { wishX, wishY } = game.world(a.ai)
  a.steer.off('followPath')
  a.steer.matchVelocity({ x: wishX * a.maxSpeed, y: wishY * a.maxSpeed })
}

function beHeld(a: Cat): void {
  a.kind = 0
  a.data.struggle = 0
  standStill(a)
}

function wriggleOut(a: Cat): void {
  game.world(a.ai).escapes++
  if (a.carriedBy !== NONE) agent(a.ai, a.carriedBy).drop(a.self)
}

export const cat = defineMachine({
  name: 'cat',
  initial: 'Free',
  messages: ['GRABBED', 'CAGED', 'DROPPED', 'NEW_GAME'],
  data,
  guards: { brokeFree: (a) => a.data.struggle >= 1, putDown: (a) => a.timeInState > 0.1 && a.carriedBy === NONE },
  global: { on: { CAGED: { to: 'Caged' }, NEW_GAME: { to: 'Free', run: forgetDen } } },
  states: {
    Free: {
      maxSpeed: (a) => rules(a.ai).catSpeed * (isScripted(a) ? SCRIPT_EFFORT : 1),
      enter(a) {
        a.kind = CAT
        a.data.restUntil = a.data.struggle = 0
      },
      update: prowl,
      on: { GRABBED: { to: 'Carried', run: (a) => void a.data.grabs++ } },
    },
    Carried: {
      enter: beHeld,
      update: stayHeld,
      transitions: [
        { when: 'brokeFree', to: 'Free', run: wriggleOut },
        { when: 'putDown', to: 'Free' },
      ],
      on: { DROPPED: { to: 'Free' } },
    },
    Caged: {
      enter: beHeld,
      update: stayHeld,
      transitions: [
        {
          when: 'brokeFree',
          to: 'Free',
          run(a) {
            wriggleOut(a)
            makeSound(a.ai, { x: a.x, y: a.y, range: rules(a.ai).crashRange })
          },
        },
      ],
    },
  },
})

function asPlayer(act: (a: Cat, input: Required<Input>) => void): (ai: Ai, input: Required<Input>) => void {
  return (ai, input) => {
    const state = game.world(ai)
    const pet = isAlive(ai, state.player) ? agent(ai, state.player, cat) : undefined
    if (pet && isScripted(pet))
      Object.assign(state, { catWinsBefore: state.catWins, keeperWinsBefore: state.keeperWins })
    state.playedUntil = ai.tick + rules(ai).takeover * ai.tickRate
    if (pet) act(pet, input)
  }
}

export const catInputs = {
  /** A direction, held until the next input. */
  move: asPlayer((a, { x, y }) => {
    const size = Math.max(1, Math.sqrt(x * x + y * y))
    Object.assign(game.world(a.ai), { wishX: x / size, wishY: y / size })
  }),
  meow: asPlayer(meow),
  knockOver: asPlayer(knockOver),
  door: asPlayer(nudgeDoor),
  struggle: asPlayer(struggle),
}
