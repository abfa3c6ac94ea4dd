// A bitECS game with a physics of its own: Prowl supplies the force, and the game adds drag.
import { addEntity, createWorld, query } from 'bitecs'
import {
  agent,
  attach,
  createAi,
  endTick,
  fsmSystem,
  messagingSystem,
  onEvent,
  perceptionSystem,
  steeringSystem,
} from 'prowl-ecs'

const world = createWorld()
const Position = { x: new Float64Array(100), y: new Float64Array(100) }
const Velocity = { x: new Float64Array(100), y: new Float64Array(100) }
const ai = createAi(world, { Position, Velocity })
const boat = attach(ai, addEntity(world), { x: 0, y: 0, steering: { maxSpeed: 60 } })
agent(ai, boat).steer.arrive({ x: 200, y: 50 })

// #region events
onEvent(ai, (event) => {
  if (event.type === 'signal' && event.signal === 'ARRIVED') console.log(`Agent ${event.agent} has docked.`)
})
// #endregion

function physics(seconds: number): void {
  const { Steering } = ai.components
  for (const entity of query(world, [Position, Velocity, Steering])) {
    Velocity.x[entity] += (Steering.forceX[entity] - 0.2 * Velocity.x[entity]) * seconds
    Velocity.y[entity] += (Steering.forceY[entity] - 0.2 * Velocity.y[entity]) * seconds
    Position.x[entity] += Velocity.x[entity] * seconds
    Position.y[entity] += Velocity.y[entity] * seconds
  }
}

// #region tick
function tick(): void {
  perceptionSystem(ai)
  fsmSystem(ai)
  messagingSystem(ai)
  steeringSystem(ai)
  physics(1 / ai.tickRate) // Reads ai.components.Steering.forceX and forceY.
  endTick(ai)
}
// #endregion

while (ai.tick < 600) tick()
