export { lookAll } from './look'
export { followUpAll, listObservers } from './memory'
