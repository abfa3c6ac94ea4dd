import { addEntity, createWorld } from 'bitecs'
import { advance, attach, createAi, random } from 'prowl-ecs'

const ai = createAi(createWorld(), { level: { bounds: { x: 0, y: 0, width: 600, height: 600, edge: 'wrap' } } })
const steering = { always: { separate: true, align: true, cohere: true, wander: true } }
const entities = Array.from({ length: 1000 }, () => addEntity(ai.world))
for (const entity of entities) attach(ai, entity, { x: 600 * random(ai), y: 600 * random(ai), radius: 3, steering })

addEventListener('message', ({ data: seconds }: MessageEvent<number>) => {
  advance(ai, seconds)
  const { x, y } = ai.components.Position
  const places = Float32Array.from(entities.flatMap((entity) => [x[entity], y[entity]]))
  postMessage({ tick: ai.tick, places }, { transfer: [places.buffer] })
})
