/// <reference types="vite/client" />
import { addEntity, createWorld } from 'bitecs'
import { agent, attach, createAi, type Machine, redefine, step } from 'prowl-ecs'
import { wolf } from './wolf.js'

const ai = createAi(createWorld(), { machines: [wolf] })
const leader = agent(ai, attach(ai, addEntity(ai.world), { machine: wolf, steering: {} }))

// #region hot
import.meta.hot?.accept('./wolf.js', (edited) => {
  // A module with a syntax error comes as undefined, and a refused change leaves the old machine running.
  if (edited) redefine(ai, { machines: [edited.wolf as Machine] })
})
// #endregion

const output = document.querySelector('output') as HTMLOutputElement
setInterval(() => {
  step(ai)
  output.value = `The wolf is in ${leader.state}, at a speed of ${leader.speed.toFixed(0)}.`
}, 1000 / ai.tickRate)
