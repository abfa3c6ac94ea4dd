import { addComponent, addEntity, createWorld } from 'bitecs'

// The game as it was before Prowl.
const world = createWorld()
const Position = { x: new Float32Array(1000), y: new Float32Array(1000) }
const [playerId, enemyId] = [addEntity(world), addEntity(world)]
for (const entity of [playerId, enemyId]) addComponent(world, entity, Position)
Position.x[playerId] = 150

// #region chase
import { advance, attach, createAi, defineMachine, NONE } from 'prowl-ecs'

const PLAYER = 1
const ENEMY = 2
const guard = defineMachine({
  name: 'guard',
  initial: 'Idle',
  guards: { seesPlayer: (a) => a.nearestSeen(PLAYER) !== NONE, lostPlayer: (a) => !a.sees(a.target) },
  states: {
    Idle: { enter: (a) => a.steer.wander(), transitions: [{ when: 'seesPlayer', to: 'Chase' }] },
    Chase: { enter: (a) => a.steer.pursue(a.nearestSeen(PLAYER)), transitions: [{ when: 'lostPlayer', to: 'Idle' }] },
  },
})

const ai = createAi(world, { Position, machines: [guard] })
attach(ai, playerId, { kind: PLAYER }) // Seen by Prowl, moved by you.
attach(ai, enemyId, { kind: ENEMY, machine: guard, steering: { maxSpeed: 90 }, perception: { range: 200 } })

function onFrame(seconds: number): void {
  advance(ai, seconds)
}
// #endregion

for (let frame = 0; frame < 100; frame++) onFrame(1 / 60)
console.log(`The enemy is ${Math.round(Position.x[playerId] - Position.x[enemyId])} from the player.`)
