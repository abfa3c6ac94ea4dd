import assert from 'node:assert/strict'
import { test } from 'node:test'
import { agent, listAgents } from 'prowl-ecs'
import { startScenario } from 'prowl-ecs/scenarios'
import game, { GUARD, THIEF } from './game.mjs'

test('a guard chases a thief who steps in front of it', () => {
  const run = startScenario(game)
  const [guard, thief] = [GUARD, THIEF].map((kind) => agent(run.ai, listAgents(run.ai, kind)[0]))
  run.step()
  assert.equal(guard.state, 'Patrol')

  thief.teleport({ x: guard.x + 40 * guard.heading.x, y: guard.y + 40 * guard.heading.y })
  run.step()
  assert.equal(guard.state, 'Chase')
})
