import { defineExtension, defineScenario } from '../../index.js'
import { navigation } from '../../navigation/index.js'
import { orCustom } from '../support.js'
import { everyStar, EXTRA, type Scene, STAGE, STAR, star } from './cast.js'
import { parameters, sceneOf } from './parameters.js'
import { scenes, spring, whirlpool } from './scenes.js'
import { view } from './view.js'

const director = defineExtension({
  name: 'director',
  run(ai) {
    const scene = sceneOf(ai)
    if (scene.direct) for (const a of everyStar(ai)) scene.direct(a)
  },
})

export default defineScenario({
  name: 'steering',
  description: 'One small scene for each steering behaviour.',
  parameters,
  kinds: { star: STAR, extra: EXTRA },
  extensions: [director, whirlpool, spring, navigation()],
  level: ({ scene }, { custom }) =>
    orCustom(
      { bounds: STAGE, obstacles: (scenes[scene] as Scene).obstacles, ...(scenes[scene] as Scene).floors },
      custom,
    ),
  setup: (ai) => sceneOf(ai).setup(ai),
  inputs: {
    spawn: (ai, { x, y }) => void star(ai, { x, y, steering: { always: { wander: true, avoidObstacles: true } } }),
  },
  stats: (ai) => ({ stuck: everyStar(ai).filter((a) => a.stuck).length }),
  view,
})
