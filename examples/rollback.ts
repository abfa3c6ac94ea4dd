// A late input is put in its place, the host's own score goes back too, and two worlds are compared.
import { addEntity, createWorld } from 'bitecs'
import { agent, attach, createAi, onEvent, type Point, snapshot, step } from 'prowl-ecs'
import { createHistory, diffSnapshots } from 'prowl-ecs/rollback'

const ai = createAi(createWorld(), { tickRate: 30 })
const unit = agent(ai, attach(ai, addEntity(ai.world), { steering: {} }))
const orders = new Map<number, Point>()
let score = { arrivals: 0 }

// #region history
const past = createHistory(ai, { ticks: 8, save: () => structuredClone(score), load: (saved) => (score = saved) })
past.keep()

function runTo(tick: number): void {
  while (ai.tick < tick) {
    const order = orders.get(ai.tick)
    if (order) unit.steer.arrive(order)
    step(ai)
    past.keep()
  }
}

function takeLateOrder(tick: number, order: Point): void {
  const now = ai.tick
  orders.set(tick, order)
  past.rewind(tick)
  runTo(now)
}
// #endregion

// #region events
onEvent(ai, (event) => {
  if (event.type !== 'signal' || event.signal !== 'ARRIVED') return
  score.arrivals++
  if (!event.replayed) console.log('Ding!')
})
// #endregion

runTo(20)
const before = snapshot(ai)
takeLateOrder(14, { x: 30, y: 0 })

// #region diff
for (const { ref, field, first, second } of diffSnapshots(before, past.snapshot(20)))
  if (field === 'Position.x') console.log(`Agent ${ref} has ${field} ${String(first)} or ${String(second)}.`)
// #endregion
runTo(200)
console.log(`${score.arrivals} arrival, and checksum ${past.checksum(200)}.`)
