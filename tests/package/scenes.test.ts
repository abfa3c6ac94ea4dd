import { readdirSync, readFileSync } from 'node:fs'
import { resolve } from 'node:path'
import { agent, destroyAi, listAgents, step } from 'prowl-ecs'
import * as tactics from 'prowl-ecs/tactics'
import * as trees from 'prowl-ecs/trees'
import { expect, test } from 'vitest'
import { createStage, type Scene, spawn } from '../../examples/scenes/scene.js'

const read = (page: string): string => readFileSync(`docs/${page}`, 'utf8')
const MARKERS = readdirSync('docs')
  .filter((page) => page.startsWith('gallery-'))
  .flatMap((page) => [...read(page).matchAll(/^<!-- scene (\S+) (\S+) -->/gm)])
  .map(([, file, name]) => ({ file, name }))

/** Where the agents are, and every call that the scene makes to draw itself. */
function pictureOf(scene: Scene): string {
  const calls: unknown[] = []
  const pen = new Proxy(
    {},
    {
      get:
        (_, method) =>
        (...values: unknown[]) =>
          calls.push([method, values]),
    },
  )
  scene.draw?.(pen as CanvasRenderingContext2D)
  const places = listAgents(scene.ai)
    .map((ref) => agent(scene.ai, ref))
    .map(({ x, y }) => [x, y])
  expect(places.flat().every(Number.isFinite)).toBe(true)
  return JSON.stringify([places, calls, scene.caption?.()])
}

/** The pictures, half a second apart. */
function play(scene: Scene, seconds: number): string[] {
  return Array.from({ length: 2 * seconds }, () => {
    for (let tick = 0; tick < scene.ai.tickRate / 2; tick++) {
      scene.tick?.()
      step(scene.ai)
    }
    return pictureOf(scene)
  })
}

/** The names that have no section on a page with both a call of them and a scene. */
function missingFrom(page: string, names: string[]): string[] {
  const sections = read(page).split(/^## /m)
  expect(names.length).toBeGreaterThan(15)
  return names.filter(
    (name) =>
      !sections.some(
        (text) => text.startsWith(`${name}\n`) && text.includes(`${name}(`) && text.includes('<!-- scene '),
      ),
  )
}

test.each(MARKERS)('the scene $name runs, changes by itself and takes clicks', async ({ file, name }) => {
  const scenes = (await import(resolve(file))) as Record<string, () => Scene>
  expect(scenes[name]).toBeTypeOf('function')
  const scene = scenes[name]()
  pictureOf(scene)
  expect(new Set(play(scene, 5)).size).toBeGreaterThan(2)
  for (const place of [
    { x: 240, y: 110 },
    { x: 148, y: 100 },
    { x: 1, y: 219 },
  ]) {
    scene.click?.(place)
    play(scene, 1)
  }
  destroyAi(scene.ai)
})

test('every built-in behaviour has a scene', () => {
  const { steer } = spawn(createStage(), 0, 0)
  const others = ['constructor', 'on', 'onNearest', 'builtIn', 'use', 'isOn', 'off', 'clear']
  const behaviors = Object.getOwnPropertyNames(Object.getPrototypeOf(steer)).filter((name) => !others.includes(name))
  expect(missingFrom('gallery-behaviors.md', behaviors)).toEqual([])
})

test('every kind of node has a scene', () => {
  const others = ['checkTrees', 'treeToMermaid', 'defineTree', 'startTree', 'stopTree', 'findSpot', 'searchFor']
  const nodes = Object.entries({ ...trees, ...tactics })
    .filter(([name, value]) => typeof value === 'function' && !others.includes(name))
    .map(([name]) => name)
  expect(missingFrom('gallery-nodes.md', nodes)).toEqual([])
})
