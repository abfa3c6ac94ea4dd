// A PixiJS game with sprites of its own, Prowl's overlays, and the inspector.
import { addEntity, createWorld } from 'bitecs'
import { Application, Graphics } from 'pixi.js'
import { advance, attach, createAi, defineMachine } from 'prowl-ecs'
import { mountInspector } from 'prowl-ecs/inspector'
import { createOverlays, createRenderer, renderSystem } from 'prowl-ecs/pixi'

const sheep = defineMachine({
  name: '<b>sheep</b>',
  initial: 'Graze',
  states: {
    Graze: { maxSpeed: 0, transitions: [{ after: [1, 3], to: '<i>Amble</i>' }] },
    '<i>Amble</i>': { enter: (a) => a.steer.wander(), transitions: [{ after: 3, to: 'Graze' }] },
  },
})
const level = {
  bounds: { x: 0, y: 0, width: 600, height: 400 },
  obstacles: [{ shape: 'circle', x: 300, y: 200, radius: 50 }],
} as const
const ai = createAi(createWorld(), { machines: [sheep], level })
const steering = { maxSpeed: 50, always: { avoidObstacles: true } }
const flock = [100, 200, 500].map((x) =>
  attach(ai, addEntity(ai.world), { x, y: 100, machine: sheep, steering, perception: { fov: 2 } }),
)

const output = document.querySelector('output') as HTMLOutputElement

function show(app: Application, panel: HTMLElement): void {
  // #region show
  const renderer = createRenderer(ai, app.stage, {
    level: true,
    sprite: () => new Graphics().ellipse(0, 0, 12, 8).fill('white'),
  })
  const overlays = createOverlays(ai, app.stage, ['sight', 'states'])
  let wool = 0 // The host's own state.
  const inspector = mountInspector(panel, ai, {
    onSelect: (ref) => (overlays.selected = ref),
    rewind: { save: () => wool, load: (saved) => (wool = saved) },
  })
  app.canvas.addEventListener('click', (event) => inspector.selectAt({ x: event.offsetX, y: event.offsetY }, 10))
  app.ticker.add(({ deltaMS }) => {
    const { ticks, fraction } = advance(ai, deltaMS / 1000) // While the inspector has paused it, no tick runs.
    wool += ticks * flock.length
    output.value = `Wool: ${wool}`
    renderSystem(renderer, fraction)
    overlays.draw(fraction)
  })
  // #endregion
  inspector.select(flock[0])
}

const app = new Application()
void app.init({ width: 600, height: 400, antialias: true }).then(() => {
  document.body.prepend(app.canvas)
  show(app, document.querySelector('aside') as HTMLElement)
})
