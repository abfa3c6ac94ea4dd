import { CellIndex, Grid } from '../../../systems/grid/index.js'
import { Kernels, Workspace } from '../../../systems/kernels/index.js'
import { offer, type Part } from '../part.js'

/** The memory and the grid that the passes of other parts work in. They bring it in, so users never list it. */
export function workspace(): Part<never> {
  return offer({
    name: 'workspace',
    install({ stores, agents, activity, present, nearby }) {
      nearby.index = new CellIndex(agents)
      present.kernels = new Kernels(new Workspace(stores), agents, activity)
      present.grid = new Grid(agents)
      return []
    },
  })
}
