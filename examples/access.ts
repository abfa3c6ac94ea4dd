// A fence that only walkers mind, a locked door, a ladder, and a wall to break.
import { addEntity, createWorld } from 'bitecs'
import { agent, attach, createAi, defineMachine, type Level, removeObstacle, step, type Vertex } from 'prowl-ecs'
import { blockedBy, goTo, navigation } from 'prowl-ecs/navigation'

const upright = (x: number, top: number, bottom: number): Vertex[] => [
  [x, top],
  [x, bottom],
]

// #region level
const [WALKER, FLYER] = [1, 2] // Ways of moving.
const RED = 1 // A key.

const level: Level = {
  bounds: { x: 0, y: 0, width: 800, height: 600 },
  obstacles: [
    { shape: 'wall', points: upright(400, 0, 250), blocks: WALKER },
    { shape: 'wall', points: upright(400, 350, 600), blocks: WALKER, breakCost: 300, id: 'palisade' },
  ],
  doors: [{ id: 'gate', points: upright(400, 250, 350), key: RED, closeAfter: 2 }],
  links: [{ id: 'ladder', from: { x: 380, y: 20 }, to: { x: 420, y: 20 }, seconds: 3, allows: WALKER }],
}
// #endregion

const GOAL = { x: 700, y: 500 }

// #region breaker
const ogre = defineMachine({
  name: 'ogre',
  initial: 'Walk',
  guards: { isDown: (a) => blockedBy(a) === undefined },
  states: {
    Walk: { enter: (a) => goTo(a, GOAL, { breaks: true }), on: { BLOCKED: { to: 'Smash' } } },
    Smash: {
      transitions: [
        { when: 'isDown', to: 'Walk' }, // Somebody else may get there first.
        { after: 1, to: 'Walk', run: (a) => removeObstacle(a.ai, blockedBy(a) ?? '') },
      ],
    },
  },
})
// #endregion

// #region agents
const ai = createAi(createWorld(), { level, machines: [ogre], extensions: [navigation()] })
const spawn = (options: object) =>
  agent(ai, attach(ai, addEntity(ai.world), { x: 100, y: 500, steering: {}, ...options }))
const [bird, guard] = [spawn({ moves: FLYER }), spawn({ keys: RED })]
goTo(bird, GOAL) // Straight over the fence.
goTo(guard, GOAL, { openDoors: true }) // Through the gate.
// #endregion

const brute = spawn({ machine: ogre })
for (let tick = 0; tick < 600; tick++) step(ai)
console.log(
  `${[bird, guard, brute].filter((a) => a.arrived).length} have arrived, past ${ai.level.obstacles.length} wall.`,
)
