export { lookAll } from './look'
export { followUpAll, listObservers, setVeiled } from './memory'
