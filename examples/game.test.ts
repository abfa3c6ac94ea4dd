// #region test
import assert from 'node:assert'
import { addEntity, createWorld } from 'bitecs'
import { agent, attach, createAi, step } from 'prowl-ecs'
import { dog } from './game.js'

const ai = createAi(createWorld(), { machines: [dog] })
const rex = agent(ai, attach(ai, addEntity(ai.world), { machine: dog, steering: {} }), dog)
while (ai.tick <= 3 * ai.tickRate) step(ai)
assert.equal(rex.state, 'Home')
// #endregion
console.log('The dog is on its way home.')
