import type { Properties, Rectangle, Vertex } from '../../../components/level.js'
import { fail } from '../../../systems/checks.js'
import { cornersOf } from '../../../systems/obstacles/index.js'
import type { LevelDraft } from '../draft.js'
import { within } from '../errors.js'
import { mergePolygons } from '../merge.js'
import { ObjectSorter } from '../objects.js'
import { Outlines } from '../outlines.js'
import { resolvePath } from '../paths.js'
import { orNothing } from '../properties.js'
import type { Reading } from '../reading.js'
import { boxOf } from '../shapes.js'
import { addMap } from './convert.js'
import type { MapSource } from './layers.js'
import type { TiledMap, TiledWorld } from './model.js'
import { PropertyReader } from './properties.js'
import { listMaps } from './world-maps.js'

function areaOf(points: readonly Vertex[]): number {
  const twice = points.reduce((sum, [x, y], index) => {
    const [nextX, nextY] = points[(index + 1) % points.length]
    return sum + x * nextY - y * nextX
  }, 0)
  return Math.abs(twice) / 2
}

/** The rectangle round the maps. Agents could take short cuts through parts of it that no map covers, hence the warning. */
function boundsRound(maps: readonly Rectangle[], draft: LevelDraft): Rectangle {
  const outlines = new Outlines()
  for (const map of maps) outlines.add(cornersOf(map))
  const bounds = boxOf(maps.flatMap((map) => cornersOf(map)))
  const covered = [...mergePolygons(outlines, 1)].reduce((sum, points) => sum + areaOf(points), 0)
  if (covered < bounds.width * bounds.height - 1)
    draft.warn('its maps do not fill the rectangle round them. The rest is open ground, unless walls close it off.')
  return bounds
}

function openMap({ documents }: Reading, path: string): TiledMap {
  const map = documents.get<TiledMap>(path)
  return map.type === 'map' || 'layers' in map ? map : fail('it is not a Tiled map.')
}

/** Puts all of a world's maps into one draft, so that walls merge and doors join rooms across their edges. */
export function convertWorld(reading: Reading): void {
  const { documents, draft } = reading
  const world = documents.get<TiledWorld>(reading.path)
  // Every map is opened before any is converted, because `loadLevel` starts again for each file that it waits for.
  const maps = listMaps(reading, world).map(({ fileName, origin }) => {
    const [label, path] = [`map "${fileName}"`, resolvePath(reading.path, fileName)]
    return { label, path, origin, map: within(label, () => openMap(reading, path)) }
  })
  const sorter = new ObjectSorter(draft)
  const own = new PropertyReader(reading).read(world.properties, reading.path)
  const covered: Rectangle[] = []
  let properties: Properties = own
  let [idShift, gap] = [0, 0]
  for (const { label, path, origin, map } of maps) {
    const source: MapSource = { path, origin, prefix: `${label}, `, idShift }
    const summary = within(label, () => addMap(reading, source, map, sorter), map)
    for (const [name, value] of Object.entries(summary.properties))
      if (Object.hasOwn(properties, name) && JSON.stringify(properties[name]) !== JSON.stringify(value))
        draft.warn(`its property "${name}" was ignored, because the level already has another value for it.`, label)
    properties = { ...summary.properties, ...properties }
    if (summary.bounds) covered.push(summary.bounds)
    idShift = summary.lastId
    gap = Math.max(gap, summary.cellSize)
  }
  sorter.finish(gap)
  if (covered.length > 0) draft.bounds = boundsRound(covered, draft)
  draft.properties = orNothing(properties)
}
