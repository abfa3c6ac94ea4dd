export { selectAgents, sortAgents } from './sort'
