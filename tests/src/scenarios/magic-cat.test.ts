import { addObstacle, isDoorOpen, makeSound, setDoorOpen, step } from 'prowl-ecs'
import { countEntries, inspect } from 'prowl-ecs/debug'
import { navigatorOf, roomAt } from 'prowl-ecs/navigation'
import { scenarios } from 'prowl-ecs/scenarios'
import { expect, test } from 'vitest'
import { ringOfRooms } from '../../support/rooms'
import { put, stage } from '../../support/scenario'
import { box, range, run, runUntil } from '../../support/world'

const CORNERS = { A: [0, 0], B: [300, 0], C: [300, 300], D: [0, 300] }

/** Four rooms in a ring with a cage in C, and a cat that hides under a table in D and does nothing. */
function house({ patrol = 'A,B,C,D', markers = [], ...parameters } = {}, seed = 1) {
  const ring = ringOfRooms()
  const points = Object.values(CORNERS).flatMap(([x, y]) =>
    [
      [80, 80],
      [220, 80],
      [220, 220],
    ].map(([across, down]) => ({
      type: 'interest',
      x: x + across,
      y: y + down,
      properties: { minWait: 5, maxWait: 5 },
    })),
  )
  const level = {
    ...ring,
    obstacles: [...ring.obstacles, box(20, 480, 100, 100, { clearance: 8 })],
    rooms: ring.rooms.map((room) => ({ ...room, properties: { minTime: 20, maxTime: 20 } })),
    markers: [
      ...points,
      { type: 'cage', x: 540, y: 560 },
      { type: 'keeper', x: 150, y: 150 },
      { type: 'cat', x: 70, y: 530 },
      ...markers,
    ],
    properties: { patrol },
  }
  const scene = stage('magic-cat', { takeover: 3600, ...parameters }, level, seed)
  const { ai } = scene
  const [cat, keeper] = scene.all
  scene.run.input({ action: 'move', x: 0, y: 0 })
  const rooms = []
  const noteRoom = () => {
    const room = roomAt(navigatorOf(ai, 12), keeper)
    if (room && room !== rooms.at(-1)) rooms.push(room)
  }
  const until = (state, seconds = 60) => runUntil(ai, () => keeper.isIn(state), seconds, noteRoom)
  const grab = () => (put(cat, keeper.x + 5, keeper.y), until('Carry', 1))
  return {
    ...scene,
    cat,
    keeper,
    rooms,
    noteRoom,
    until,
    grab,
    noise: (x, y, strength = 4) => makeSound(ai, { x, y, range: 2000, strength }),
  }
}

test('it patrols in the designer’s order by the fewest doors, ties by room id, opening doors', () => {
  const { ai, rooms, noteRoom } = house({ patrol: 'A,C' })
  setDoorOpen(ai, 'BC', false)
  run(ai, 65 * 60, noteRoom)
  expect(rooms.join('')).toBe('ABCBA')
  expect(isDoorOpen(ai, 'BC')).toBe(true)
})

test('it waits at each point for that point’s time, until the room’s time since arrival is up', () => {
  const { ai, keeper, movesOf } = house({ patrol: 'B,C' })
  run(ai, 25 * 60)
  const [arrival, wait, walk, ...rest] = movesOf(keeper)
  expect(arrival.to).toBe('Patrol.Room.Walk')
  expect(wait.to).toBe('Patrol.Room.Wait')
  expect(walk.tick - wait.tick).toBe(300)
  expect(rest.find(({ to }) => to === 'Patrol.Travel').tick - arrival.tick).toBe(1200)
})

test('it collects a book where it investigates; the game goes to whoever is first, it or the clock', () => {
  const markers = [{ type: 'spellbook', x: 80, y: 220 }]
  const [quick, slow] = [house({ patrol: 'A', markers }), house({ patrol: 'B', markers, gameTime: 10 })]
  // The end of the game puts the keeper back at its start.
  let nearest = Infinity
  const noteDistance = () => (nearest = Math.min(nearest, quick.keeper.distanceTo(markers[0])))
  runUntil(quick.ai, () => quick.run.stats().keeperWins > 0, 120, noteDistance)
  run(slow.ai, 620)
  expect(nearest).toBeLessThan(1)
  expect(quick.run.stats()).toMatchObject({ books: 1, catWins: 0 })
  expect(slow.run.stats()).toMatchObject({ books: 0, catWins: 1 })
})

test.each(['meow', 'knockOver', 'move'])(
  'attention rises when the cat is heard or seen (%s), and sinks until the patrol resumes',
  (action) => {
    const { ai, run: game, cat, keeper, until } = house({ markers: [{ type: 'breakable', x: 40, y: 150 }] })
    put(cat, action === 'move' ? 280 : 40, 150)
    game.input({ action })
    until('Search', 1)
    expect(keeper.attention).toBeGreaterThan(0.45)
    put(cat, 70, 530)
    until('Patrol', 20)
    expect(keeper.attention).toEqual(expect.closeTo(0.2, 1))
    expect(ai.tick > 200).toBe(true)
  },
)

test('it searches the best stimulus in another room, opening doors, and turns to a better one', () => {
  const { ai, keeper, noise, until, rooms } = house({ calming: 0.001, memory: 60 })
  setDoorOpen(ai, 'AB', false)
  noise(450, 60)
  noise(100, 400, 1)
  until('Search.Look')
  expect(keeper.distanceTo({ x: 450, y: 60 })).toBeLessThan(1)
  noise(100, 100, 0.5)
  run(ai, 240, () => expect(keeper.distanceTo({ x: 450, y: 60 })).toBeLessThan(115))
  noise(450, 500, 9)
  until('Search.Approach', 1)
  until('Search.Look')
  expect(rooms.join('')).toBe('ABC')
  expect(keeper.distanceTo({ x: 450, y: 500 }) < 1).toBe(true)
})

test('it searches round a spot under a table from the nearest point it can reach, and cannot grab the cat there', () => {
  const { ai, keeper, noise, until, cat } = house({ calming: 0.001 })
  noise(110, 530, 9)
  until('Search.Look')
  expect(keeper.distanceTo({ x: 132, y: 530 })).toBeLessThan(1)
  put(cat, 115, 530)
  run(ai, 900, () => expect(keeper.isIn('Search')).toBe(true))
  expect(countEntries(ai)['keeper.Search.Comb']).toBeGreaterThan(3)
})

test('it tires of meows from one place, which the player is told, and heeds them from another', () => {
  const { ai, run: game, cat, keeper, until } = house({ patrol: 'D', patience: 5 })
  const isTold = () => scenarios['magic-cat'].view.readouts(game).some(({ label }) => label === 'meows')
  const meowUntil = (state) =>
    runUntil(
      ai,
      () => keeper.isIn(state),
      60,
      () => ai.tick % 30 === 0 && game.input({ action: 'meow' }),
    )
  meowUntil('Search')
  expect(isTold()).toBe(false)
  meowUntil('Patrol.Room')
  expect(isTold()).toBe(true)
  put(cat, 270, 330)
  expect(isTold()).toBe(false)
  game.input({ action: 'meow' })
  run(ai, 1)
  put(cat, 70, 530)
  until('Search', 1)
})

test('it takes no notice of meows from a cage', () => {
  const { ai, run: game, keeper, grab, until } = house()
  grab()
  until('Patrol')
  run(ai, 2)
  run(ai, 120, () => game.input({ action: 'meow' }))
  expect(keeper.attention).toBe(0)
})

test('when it is stuck it picks a new point', () => {
  const { ai, keeper, noise, until, movesOf } = house()
  noise(450, 60)
  until('Search')
  run(ai, 110, () => put(keeper, 150, 150))
  expect(movesOf(keeper).at(-1)).toMatchObject({ to: 'Search.Comb', reason: 'on STUCK' })
})

test('carrying, it reroutes when a door closes, opens nothing, cages the cat and patrols again', () => {
  const { ai, cat, keeper, rooms, noteRoom, until, grab, run: game } = house()
  put(keeper, 250, 100)
  grab()
  run(ai, 45, noteRoom)
  expect(cat.state).toBe('Carried')
  expect(cat.distanceTo(keeper)).toBe(0)
  setDoorOpen(ai, 'BC', false)
  until('Patrol')
  step(ai)
  expect(rooms.join('')).toBe('ADC')
  expect(isDoorOpen(ai, 'BC')).toBe(false)
  expect(cat.state).toBe('Caged')
  expect(cat.x).toBe(540)
  expect(game.stats().caged).toBe(1)
  run(ai, 120)
  range(14, () => game.input({ action: 'struggle' }))
  run(ai, 2)
  expect(cat.state).toBe('Free')
  expect(keeper.memories().some(({ sense }) => sense === 'sound')).toBe(true)
})

test('the nearest cage is by walking distance through open doors, and with none it drops the cat', () => {
  const near = house({
    markers: [
      { type: 'cage', x: 340, y: 150 },
      { type: 'cage', x: 40, y: 40 },
    ],
  })
  put(near.keeper, 270, 150)
  setDoorOpen(near.ai, 'AB', false)
  near.grab()
  near.until('Patrol')
  const shut = house()
  for (const door of ['AB', 'DA']) setDoorOpen(shut.ai, door, false)
  shut.grab()
  shut.until('Patrol', 1)
  expect(near.cat.x).toBe(40)
  expect(shut.cat.state).toBe('Free')
  expect(shut.cat.carriedBy).toBe(0)
})

test('a cat that breaks free is ignored for a time, while the keeper searches where it lost it', () => {
  const { ai, run: game, cat, keeper, grab, until } = house()
  grab()
  run(ai, 90)
  range(8, () => game.input({ action: 'struggle' }))
  until('Search', 0.1)
  expect(cat.state).toBe('Free')
  expect(game.stats().escapes).toBe(1)
  expect(cat.distanceTo({ x: keeper.data.focusX, y: keeper.data.focusY }) < 1).toBe(true)
  expect(
    runUntil(
      ai,
      () => keeper.isIn('Carry'),
      5,
      () => put(cat, keeper.x + 5, keeper.y),
    ),
  ).toBeCloseTo(4, 1)
})

test('after five noises and a carry it resumes the same room and point, with the same 4 s left', () => {
  const { ai, keeper, noise, until, grab } = house({ patrol: 'B,C' })
  until('Patrol.Room.Wait')
  run(ai, 59)
  const place = () => [keeper.data.stop, keeper.data.point, Math.round(keeper.x), Math.round(keeper.y)]
  const [before, timers] = [place(), inspect(ai, keeper.self).timers]
  for (let index = 0; index < 5; index++) {
    noise(100 + 90 * index, 420, 20)
    run(ai, 120, () => expect(inspect(ai, keeper.self).stack).toEqual(['Patrol.Room.Wait']))
  }
  grab()
  until('Patrol.Return')
  noise(450, 500)
  until('Search', 1)
  expect(inspect(ai, keeper.self).stack.length).toBe(1)
  until('Patrol.Room.Wait', 120)
  expect(place()).toEqual(before)
  expect(inspect(ai, keeper.self).timers[1].secondsLeft).toEqual(expect.closeTo(4, 1))
  expect(timers[1].secondsLeft).toBe(4)
})

test('a level whose cage cannot be reached is refused', () => {
  expect(() => house({ markers: [{ type: 'cage', name: 'low', x: 70, y: 530 }] })).toThrow(/cage "low".*unreachable/)
  expect(() => addObstacle(house().ai, { shape: 'ring' })).toThrow(/circle, polygon, wall/)
})

test.each(range(20, (index) => index + 1))(
  'seed %i patrols six rooms, searches, cages and loses the cat, and is never stuck for 5 s',
  (seed) => {
    const {
      ai,
      run: game,
      all: [, keeper],
    } = stage('magic-cat', {}, undefined, seed)
    let [anchor, still] = [{ x: 0, y: 0 }, 0]
    run(ai, 600 * 60, () => {
      if (keeper.distanceTo(anchor) > 6) [anchor, still] = [{ x: keeper.x, y: keeper.y }, 0]
      if (keeper.steer.isOn('followPath') && ++still > 300)
        throw new Error(`Stuck in ${keeper.state} at tick ${ai.tick}`)
    })
    expect(Object.keys(countEntries(ai))).toEqual(
      expect.arrayContaining(['keeper.Patrol', 'keeper.Search', 'keeper.Carry']),
    )
    expect(game.stats().roomsVisited).toBe(6)
    expect(game.stats().caged > 0).toBe(true)
    expect(game.stats().escapes > 0).toBe(true)
  },
)

test('with 200 keepers the house repeats, and they all keep patrolling', () => {
  const { ai, all, events } = stage('magic-cat', { keepers: 200 })
  run(ai, 30 * 60)
  events.length = 0
  run(ai, 90 * 60)
  expect(ai.level.rooms.length).toBe(1200)
  expect(new Set(events.filter(({ to }) => to.startsWith('Patrol')).map((event) => event.agent)).size).toBe(200)
  expect(all.length).toBe(400)
})
