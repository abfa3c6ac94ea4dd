import { agent, defineScenario, listAgents } from 'prowl-ecs'
import { mountWorkbench, type View } from 'prowl-ecs/workbench'
import game from '../game.js'

// #region view
const view: View = {
  creatures: [
    (brush, swing) => {
      brush.line('#c98b4b', 0.3, `M0 0L-2 ${swing}`)
      brush.oval('#c98b4b', 0, 0, 1.2, 0.7)
    },
  ],
  paint: (particle, dog, pose) => void (particle.texture = pose(0, dog.speed / 30)),
  overlays: ['states', { title: 'Kennel', draw: ({ below }) => void below.circle(400, 300, 30).fill('#5a4630') }],
  readouts: ({ ai }) => [{ label: 'The dog is in', text: agent(ai, listAgents(ai)[0]).state }],
  keys: { h: { action: 'whistle', label: 'whistle' } },
}

const yard = defineScenario({
  ...game,
  inputs: { whistle: (ai) => listAgents(ai).forEach((ref) => agent(ai, ref).forceState('Home')) },
  view,
})
mountWorkbench(document.querySelector('#bench') as HTMLElement, { scenarios: [yard] })
// #endregion
