import type { Graphics } from 'pixi.js'
import { agent, type Ai, type Area, isAlive, isDoorOpen, listAgents } from '../../index.js'
import { cat, isScripted } from './cat.js'
import { housesOf, keeperRadiusOf, propertyOf } from './house.js'
import { keeper } from './keeper.js'
import { isHeeded } from './patience.js'
import { game, isMarked, KEEPER } from './rules.js'
import { catOf, wizard } from '../art/animals.js'
import type { Frame, View } from '../../workbench/index.js'
import { boxOf, isInView, thicknessOf } from '../art/drawing.js'
import { clockText, hasJustEnded } from '../support.js'

const FLOORS: Record<string, string | undefined> = { tiles: '#4d5a63', boards: '#6b5138', carpet: '#5a3a48' }
const DETAILED_ROOMS = 120
const MAX_HOUSES_DRAWN = 16

const DOINGS: Record<string, string> = {
  'Patrol.Travel': 'Going to the next room',
  'Patrol.Room.Walk': 'Looking round the room',
  'Patrol.Room.Wait': 'Studying something',
  'Patrol.Return': 'Going back to its round',
  'Search.Approach': 'On the trail',
  'Search.Look': 'Listening',
  'Search.Comb': 'Searching',
  'Carry.Lift': 'Has the cat',
  'Carry.ToCage': 'Taking the cat to a cage',
  'Carry.Lock': 'Locking the cage',
}

function drawFloor(pen: Graphics, room: Area, detailed: boolean): void {
  const floor = String(propertyOf(room, 'floor'))
  pen.poly(room.points.flat()).fill(FLOORS[floor] ?? '#55504a')
  if (!detailed || !FLOORS[floor]) return
  const { x, y, width, height } = boxOf(room.points)
  if (floor === 'carpet')
    return void pen
      .roundRect(x + 44, y + 52, width - 88, height - 96, 8)
      .fill('#6c4254')
      .stroke({ color: '#b98a5e', alpha: 0.5, width: 3 })
  for (let down = 0; down < height; down += floor === 'tiles' ? 32 : 16)
    pen.moveTo(x, y + down).lineTo(x + width, y + down)
  for (let across = 0; across < width && floor === 'tiles'; across += 32)
    pen.moveTo(x + across, y).lineTo(x + across, y + height)
  pen.stroke({ color: '#000', alpha: 0.16, width: 1 })
}

function drawThings({ ai, below, above, view, seconds }: Frame): void {
  const size = keeperRadiusOf(ai) / 12
  const margin = 1000 * size
  const around = {
    x: view.x - margin,
    y: view.y - margin,
    width: view.width + 2 * margin,
    height: view.height + 2 * margin,
  }
  for (const house of housesOf(ai)
    .filter(({ keeperStart }) => isInView(around, keeperStart.x, keeperStart.y))
    .slice(0, MAX_HOUSES_DRAWN)) {
    for (const { x, y } of house.books.filter((book) => !isMarked(ai, 'used', book.index))) {
      below.circle(x, y, (15 + 2 * Math.sin(seconds * 3)) * size).fill({ color: '#7fd7ff', alpha: 0.2 })
      below
        .roundRect(x - 7 * size, y - 9 * size, 14 * size, 18 * size, 2)
        .fill('#2f7fd0')
        .stroke({ color: '#f3ead2', width: 1.5 * size })
      below.star(x, y, 5, 4.5 * size).fill('#ffc857')
    }
    for (const { x, y, index } of house.breakables) {
      if (isMarked(ai, 'used', index))
        for (let shard = 0; shard < 6; shard++)
          below
            .regularPoly(
              x + 9 * size * Math.cos(shard * 2.3),
              y + 8 * size * Math.sin(shard * 1.7),
              3.5 * size,
              3,
              shard,
            )
            .fill('#8fd0c8')
      else
        below
          .circle(x, y, 9 * size)
          .fill('#8fd0c8')
          .stroke({ color: '#f3ead2', width: 1.5 * size })
          .circle(x, y, 4 * size)
          .fill('#2a5a5c')
    }
    for (const { x, y } of house.cages) {
      for (let bar = -2; bar <= 2; bar++)
        above.moveTo(x + bar * 6 * size, y - 17 * size).lineTo(x + bar * 6 * size, y + 17 * size)
      above
        .roundRect(x - 18 * size, y - 17 * size, 36 * size, 34 * size, 4)
        .stroke({ color: '#d9c27a', width: 1.8 * size })
    }
  }
}

function drawDoors({ ai, below, view }: Frame): void {
  for (const {
    id,
    points: [[x, y], [toX, toY]],
  } of ai.level.doors.filter(({ points }) => isInView(view, ...points[0])).slice(0, 200)) {
    const open = isDoorOpen(ai, id)
    // An open door is no obstacle, so only its threshold is drawn.
    below
      .moveTo(x, y)
      .lineTo(toX, toY)
      .stroke({
        color: open ? '#c9a06a' : '#d08a3e',
        alpha: open ? 0.22 : 1,
        width: keeperRadiusOf(ai) * (open ? 1 : 0.6),
      })
  }
}

function drawMeow({ ai, above, seconds }: Frame): void {
  const { player } = game.world(ai)
  const pet = isAlive(ai, player) ? agent(ai, player, cat) : undefined
  const age = seconds - (pet?.data.meowedAt || -Infinity) / ai.tickRate
  if (pet && age >= 0 && age < 0.8)
    for (const speed of [90, 140])
      above.circle(pet.x, pet.y, 10 + age * speed).stroke({ color: '#fff', alpha: 0.8 - age, width: 2 })
}

/** Who has won in the player's house, for a few seconds after a game. */
function latestWinner(ai: Ai): 'keeper' | 'cat' | undefined {
  const [first] = listAgents(ai, KEEPER)
  const { entity = 0 } = first ? agent(ai, first) : {}
  const { lastGameAt, wonLastGame } = game.agents(ai)
  if (!hasJustEnded(ai, lastGameAt[entity])) return undefined
  return wonLastGame[entity] ? 'keeper' : 'cat'
}

export const view: View = {
  overlays: ['sight', 'stimuli', 'paths'],
  creatures: [wizard, catOf('#f4f0ea', '#9a8cf0', '#ffd24a')],
  paint(particle, handle, pose) {
    const isKeeper = handle.kind === KEEPER
    particle.texture = pose(isKeeper ? 0 : 1, handle.speed < 2 ? 0 : isKeeper ? 2 : 3.5)
    particle.scaleX = particle.scaleY *= isKeeper ? 1.15 : 1.35
    if (handle.state !== 'Carried') return
    particle.x += Math.cos(particle.rotation) * 2.4 * handle.radius
    particle.y += Math.sin(particle.rotation) * 2.4 * handle.radius
    particle.rotation += Math.PI / 2 + Math.sin(handle.ai.tick / 3) * 0.2
  },
  scenery({ ai: { level }, pen, trace }) {
    const detailed = level.rooms.length <= DETAILED_ROOMS
    for (const room of level.rooms) drawFloor(pen, room, detailed)
    for (const obstacle of level.obstacles) {
      trace(obstacle)
      if (obstacle.shape === 'wall') pen.stroke({ color: '#cfc4ae', width: 3 })
      else if (obstacle.clearance) pen.fill({ color: '#c08f55', alpha: 0.6 }).stroke({ color: '#e0b57c', width: 2.5 })
      else if (obstacle.blocksSight === false) pen.fill('#5fbf7a').stroke({ color: '#20262d', width: 6, alignment: 1 })
      else pen.fill(thicknessOf(obstacle) > 14 ? '#32261d' : '#cfc4ae')
    }
  },
  animate(frame) {
    drawDoors(frame)
    drawThings(frame)
    drawMeow(frame)
  },
  readouts({ ai }) {
    const { player, catWins, keeperWins, catWinsBefore, keeperWinsBefore } = game.world(ai)
    const [first] = listAgents(ai, KEEPER)
    if (!first || !isAlive(ai, player)) return []
    const [owner, pet] = [agent(ai, first, keeper), agent(ai, player, cat)]
    const { books } = housesOf(ai)[0]
    const winner = latestWinner(ai)
    const score = isScripted(pet) ? [catWins, keeperWins] : [catWins - catWinsBefore, keeperWins - keeperWinsBefore]
    return [
      ...(winner ? [{ label: 'game over', text: `The ${winner} wins`, urgent: true }] : []),
      { label: 'clock', text: clockText(ai, owner.data.gameEndsAt) },
      { label: 'books left', text: String(books.filter((book) => !isMarked(ai, 'used', book.index)).length) },
      { label: isScripted(pet) ? 'script : keeper' : 'you : keeper', text: score.join(' : ') },
      {
        label: 'attention',
        text: owner.angry ? 'Furious' : owner.alert ? 'Alert' : 'Calm',
        meter: Number(owner.attention.toFixed(2)),
        urgent: owner.alert,
      },
      { label: 'keeper', text: DOINGS[owner.state] ?? owner.state },
      ...(isHeeded(pet) ? [] : [{ label: 'meows', text: 'Ignored from here', urgent: true }]),
      ...(pet.state === 'Free'
        ? []
        : [{ label: 'struggle', text: pet.state, meter: Number(pet.data.struggle.toFixed(2)), urgent: true }]),
    ]
  },
  result({ ai }) {
    const winner = latestWinner(ai)
    return (
      winner &&
      (winner === 'cat' ? 'Time is up, and there are books left. You win!' : 'The keeper has every book. You lose.')
    )
  },
  tools: { noise: 'Make a noise' },
  keys: {
    m: { action: 'meow', label: 'meow' },
    e: { action: 'knockOver', label: 'knock over' },
    q: { action: 'door', label: 'nudge a door' },
    ' ': { action: 'struggle', label: 'struggle' },
  },
}
