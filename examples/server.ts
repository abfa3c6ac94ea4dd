// A headless server: a fixed tick on a timer, and a rollback when a client's input comes late.
import { addEntity, createWorld } from 'bitecs'
import { advance, agent, attach, createAi, restore, snapshot, stateHash, step } from 'prowl-ecs'

const ai = createAi(createWorld(), { seed: 7, tickRate: 30 })
const unit = agent(ai, attach(ai, addEntity(ai.world), { steering: {} }))

// #region rollback
const saved = snapshot(ai)

function replayWithOrder(target: { x: number; y: number }): void {
  const now = ai.tick
  restore(ai, saved)
  unit.steer.arrive(target)
  while (ai.tick < now) step(ai)
}
// #endregion

let last = performance.now()
const timer = setInterval(() => {
  const now = performance.now()
  advance(ai, (now - last) / 1000)
  last = now
  if (ai.tick < 15) return
  clearInterval(timer)
  replayWithOrder({ x: 10, y: 0 })
  console.log(`The unit is at x = ${unit.x.toFixed(0)}, hash ${stateHash(ai)}.`)
}, 1000 / ai.tickRate)
