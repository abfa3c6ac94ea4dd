export { setLevel } from './level'
export { selectAgents, sortAgents } from './sort'
