// Finds the scene that a page asks for. Each file is loaded when it is first needed.
import type { Scenario } from 'prowl-ecs'
import type { Inspector } from 'prowl-ecs/inspector'
import { startScenario } from 'prowl-ecs/scenarios'
import type { Scene } from '../examples/scenes/scene.js'
import { Player } from './player.js'

const FILES = import.meta.glob<Record<string, (() => Scene) | Scenario>>([
  '../examples/scenes/*.ts',
  '../examples/tutorial/*.ts',
  '../examples/recipes/*.ts',
  '!**/{scene,props}.ts',
])

/** A click makes a scenario's first input. */
function sceneOf(scenario: Scenario): Scene {
  const run = startScenario(scenario)
  const [action] = Object.keys(scenario.inputs ?? {})
  const caption = (): string =>
    Object.entries(run.stats())
      .map((stat) => stat.join(' '))
      .join(', ') || 'Click to move the blue thief.'
  return { ai: run.ai, seconds: Infinity, click: (place) => run.input({ action, ...place }), caption }
}

async function inspectorBeside(figure: HTMLElement): Promise<(scene: Scene) => void> {
  const { mountInspector } = await import('prowl-ecs/inspector')
  const host = Object.assign(document.createElement('div'), { className: 'scene-inspector' })
  let inspector: Inspector | undefined
  figure.after(host)
  return ({ ai }) => {
    inspector?.destroy()
    inspector = mountInspector(host, ai, { rewind: { save() {}, load() {} } })
  }
}

export async function showScene(figure: HTMLElement): Promise<void> {
  const { file, name = '' } = figure.dataset
  const made = (await FILES[`../${file}`]())[name === 'inspected' ? 'default' : name]
  new Player(
    figure,
    typeof made === 'function' ? made : () => sceneOf(made),
    name === 'inspected' ? await inspectorBeside(figure) : undefined,
  )
}
