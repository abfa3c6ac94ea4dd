import { addEntity } from 'bitecs'
import type { Ref } from '../../index.js'
import {
  agent,
  type Ai,
  attach,
  defineExtension,
  defineScenario,
  isAlive,
  listAgents,
  makeSound,
  setDoorOpen,
} from '../../index.js'
import { navigation, navigatorOf, prepare, roomAt } from '../../navigation/index.js'
import { cat, catInputs } from './cat.js'
import { type House, housesOf, keeperNavigator, keeperRadiusOf, repeatHouse } from './house.js'
import { houseOf, type Keeper } from './keeper-data.js'
import { keeper } from './keeper.js'
import { losePatience } from './patience.js'
import { pickFirstPoint } from './patrol.js'
import { CAT, game, isMarked, KEEPER, mark, parameters, rules } from './rules.js'
import { view } from './view.js'

const CAT_SIZE = 0.58
/** Each keeper's game is looked at once in this many ticks. */
const REFEREE_EVERY = 10

function startGame(a: Keeper): void {
  const { books, breakables } = houseOf(a)
  mark(
    a.ai,
    'used',
    [...books, ...breakables].map((thing) => thing.index),
    false,
  )
  a.data.gameEndsAt = a.ai.tick + rules(a.ai).gameTime * a.ai.tickRate
}

/** Helpers start at different rooms of the patrol order. */
function beginRound(a: Keeper): void {
  a.forget()
  a.annoy(-1)
  Object.assign(a.data, {
    stop: Math.floor((a.data.rank * houseOf(a).patrol.length) / (rules(a.ai).helpers + 1)),
    away: false,
  })
  pickFirstPoint(a)
}

/** Puts a house and all who live in it back as they began. The score is kept. */
function startOver(a: Keeper): void {
  const { ai } = a
  const { keeperStart, catStart } = houseOf(a)
  const doorsEach = ai.level.doors.length / housesOf(ai).length
  for (const { id, open = true } of ai.level.doors.slice(a.data.house * doorsEach, (a.data.house + 1) * doorsEach))
    setDoorOpen(ai, id, open)
  const team = Array.from({ length: rules(ai).helpers + 1 }, (_, rank) => (a.self + rank) as Ref).filter((ref) =>
    isAlive(ai, ref),
  )
  for (const ref of team) agent(ai, ref).drop(a.data.cat)
  for (const [ref, start] of [...team.map((each) => [each, keeperStart] as const), [a.data.cat, catStart] as const]) {
    if (!isAlive(ai, ref)) continue
    agent(ai, ref).teleport(start)
    agent(ai, ref).stop()
    a.send(ref, 'NEW_GAME')
  }
  startGame(a)
  for (const ref of team) beginRound(agent(ai, ref, keeper))
}

function moveIn(ai: Ai, { catStart, keeperStart }: House, house: number): void {
  const { sight, fov, memory, searchAbove, patrolBelow, calming, anger } = rules(ai)
  const radius = keeperRadiusOf(ai)
  const pet = attach(ai, addEntity(ai.world), {
    x: catStart.x,
    y: catStart.y,
    kind: CAT,
    radius: CAT_SIZE * radius,
    machine: cat,
    data: { house },
    steering: { maxForce: 1100 },
  })
  const attention = {
    sightRate: 1.5,
    soundGain: 1.2,
    decayRate: calming,
    alertAbove: searchAbove,
    calmBelow: Math.min(patrolBelow, searchAbove),
    angrySeconds: anger,
  }
  for (let rank = 0; rank <= rules(ai).helpers; rank++) {
    const ref = attach(ai, addEntity(ai.world), {
      x: keeperStart.x,
      y: keeperStart.y,
      kind: KEEPER,
      radius,
      machine: keeper,
      data: { house, cat: pet, rank },
      steering: { maxForce: 700 },
      perception: { range: sight, fov, watches: CAT, memorySeconds: memory, attention },
    })
    beginRound(agent(ai, ref, keeper))
    if (rank === 0) startGame(agent(ai, ref, keeper))
  }
  if (house === 0) game.world(ai).player = pet
}

/** Notes the rooms visited, and starts a new game when the books are all collected or the clock runs out. */
const referee = defineExtension({
  name: 'referee',
  // Its messages then arrive in the same tick.
  after: 'fsm',
  run(ai) {
    const state = game.world(ai)
    for (const ref of listAgents(ai, KEEPER)) {
      if ((ai.tick + (ref >> 1)) % REFEREE_EVERY !== 0) continue
      const a = agent(ai, ref, keeper)
      const room = roomAt(keeperNavigator(ai), a)
      const perHouse = ai.level.rooms.length / housesOf(ai).length
      const place = ai.level.rooms
        .slice(a.data.house * perHouse, (a.data.house + 1) * perHouse)
        .findIndex(({ id }) => id === room)
      if (place >= 0) mark(ai, 'visited', [place], true)
      if (a.data.rank > 0) continue
      losePatience(a, REFEREE_EVERY)
      const { books } = houseOf(a)
      const keeperWon = books.length > 0 && books.every((book) => isMarked(ai, 'used', book.index))
      if (!keeperWon && ai.tick < a.data.gameEndsAt) continue
      state[keeperWon ? 'keeperWins' : 'catWins']++
      game.set(a, { lastGameAt: ai.tick, wonLastGame: keeperWon })
      startOver(a)
    }
  },
})

export default defineScenario({
  name: 'magic-cat',
  description: 'You are the cat. Keep the keeper from collecting all its spellbooks until the clock runs out.',
  parameters,
  machines: [keeper, cat],
  kinds: { keeper: KEEPER, cat: CAT },
  extensions: [game, navigation(), referee],
  population: (agents) => ({ keepers: Math.min(parameters.keepers.max, Math.max(1, Math.round(agents / 2))) }),
  capacity: ({ keepers, helpers }) => (2 + helpers) * keepers,
  level: ({ keepers, meowRange, crashRange }, { custom }) =>
    repeatHouse(custom, keepers, Math.max(meowRange, crashRange)),
  setup(ai) {
    housesOf(ai).forEach((house, number) => moveIn(ai, house, number))
    for (const size of [1, CAT_SIZE]) prepare(navigatorOf(ai, size * keeperRadiusOf(ai)))
  },
  inputs: { ...catInputs, noise: (ai, { x, y }) => makeSound(ai, { x, y, range: rules(ai).crashRange }) },
  stats(ai) {
    const roomsVisited = ai.level.rooms.filter((_, place) => isMarked(ai, 'visited', place)).length
    const { books, caged, escapes, catWins, keeperWins } = game.world(ai)
    return { roomsVisited, books, caged, escapes, catWins, keeperWins }
  },
  view,
})
