import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { chromiumPath, launch } from '../../scripts/browser.mjs'
import { bundle } from '../support/bundle'
import { describeWith } from '../support/environment'

const PROGRAM = `import { addEntity, createWorld, removeEntity } from 'bitecs'
import { Application, Graphics, Texture, VERSION } from 'pixi.js'
import { attach, createAi, entityOf, step } from 'DIST/index.js'
import { createOverlays, createRenderer, OVERLAYS, renderSystem } from 'DIST/pixi/index.js'
globalThis.outcome = (async () => {
  const app = new Application()
  await app.init({ width: 200, height: 200, preference: 'webgl', autoStart: false })
  const ai = createAi(createWorld(), { level: { obstacles: [{ shape: 'circle', x: 90, y: 90, radius: 9 }] } })
  const refs = [20, 60, 100].map((x) => attach(ai, addEntity(ai.world), { x, y: 40, steering: {}, perception: {} }))
  const tints = {}
  // PixiJS 8.6 reads a tint back with red and blue swapped, so this one has as much of each.
  const paint = (particle, a) => {
    if (a.self === refs[1] && ai.tick === 0) particle.tint = 0xff00ff
    tints[a.self] = particle.tint.toString(16)
  }
  const particles = createRenderer(ai, app.stage, { level: true, texture: Texture.WHITE, paint })
  const arrows = createRenderer(ai, app.stage)
  const sprites = createRenderer(ai, app.stage, { sprite: () => new Graphics().circle(0, 0, 5).fill('white') })
  const overlays = createOverlays(ai, app.stage, Object.keys(OVERLAYS))
  const frame = () => {
    for (const renderer of [particles, arrows, sprites]) renderSystem(renderer)
    overlays.draw()
    app.render()
    step(ai)
  }
  frame()
  removeEntity(ai.world, entityOf(ai, refs[0]))
  sprites.spriteOf(refs[2]).destroy()
  frame()
  removeEntity(ai.world, entityOf(ai, refs[2]))
  frame()
  return { version: VERSION, painted: tints[refs[1]], unpainted: tints[refs[2]] }
})()`

const versionOf = (name) => JSON.parse(readFileSync(`node_modules/${name}/package.json`, 'utf8')).version

test('the oldest PixiJS that is tested is the oldest that the peer range allows', () => {
  expect(JSON.parse(readFileSync('package.json', 'utf8')).peerDependencies['pixi.js']).toBe(
    `^${versionOf('pixi-oldest')}`,
  )
})

describeWith('Chromium', chromiumPath, 'the renderer', () => {
  test.each(['pixi.js', 'pixi-oldest'])(
    'on %s keeps a tint with its agent, and survives a destroyed sprite',
    async (pixi) => {
      const { code } = await bundle(`renderer-${pixi}`, PROGRAM, [], { 'pixi.js': pixi })
      const browser = await launch()
      try {
        const page = await browser.newPage()
        await page.addScriptTag({ content: code })
        expect(await page.evaluate('outcome')).toEqual({
          version: versionOf(pixi),
          painted: 'ff00ff',
          unpainted: 'ffffff',
        })
      } finally {
        await browser.close()
      }
    },
  )
})
