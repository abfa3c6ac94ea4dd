import { checkPositive } from '../../../systems/checks.js'
import { within } from '../errors.js'
import { ObjectSorter } from '../objects.js'
import { orNothing } from '../properties.js'
import type { Reading } from '../reading.js'
import { Extent, pointsOf } from '../shapes.js'
import { listLayers } from './layers.js'
import type { TiledMap, TiledObject } from './model.js'
import { labelOf, ObjectPlacer } from './objects.js'
import { projectionOf } from './projection.js'
import { PropertyReader } from './properties.js'
import { TileLayers } from './tile-layers.js'
import { Tilesets } from './tilesets.js'

function fillDraft(reading: Reading, map: TiledMap): void {
  const { documents, path, draft, walls } = reading
  const projection = projectionOf(map)
  const properties = new PropertyReader(reading)
  const tilesets = new Tilesets(documents, properties, path, map.tilesets)
  const layers = listLayers(reading, properties, map.layers)
  const extent = map.infinite ? new Extent() : undefined
  const tileLayers = new TileLayers(reading, tilesets, projection, extent)
  const placer = new ObjectPlacer(tilesets, projection, walls)
  const sorter = new ObjectSorter(draft)
  placer.noteReferences([map, ...layers.map(({ layer }) => layer)])
  for (const { layer, label } of layers) within(label, () => placer.noteReferences(layer.objects ?? []), layer)
  for (const placed of layers) {
    const addObject = (listed: TiledObject): void => {
      const object = placer.place(listed, placed)
      extent?.add(object.shape ? pointsOf(object.shape) : [[object.marker.x, object.marker.y]])
      sorter.add(object)
    }
    if (placed.layer.type === 'tilelayer') within(placed.label, () => tileLayers.add(placed), placed.layer)
    for (const listed of placed.layer.objects ?? []) within(labelOf(placed, listed), () => addObject(listed), listed)
  }
  sorter.finish(Math.max(...projection.cell))
  // A game gives one option for all its maps, and this one may have no tile that the option is for.
  if (walls.hasUnmatched) for (const tile of tilesets.subjects()) walls.matchesOption(tile)

  if (!extent)
    draft.bounds = projection.boundsOf(checkPositive('width', map.width), checkPositive('height', map.height))
  else if (walls.hasTiles) draft.bounds = extent.box
  draft.properties = orNothing({ ...properties.defaultsOf(map.class), ...properties.read(map.properties, path) })
}

export function convertMap(reading: Reading): void {
  const map = reading.documents.get<TiledMap>(reading.path)
  within('', () => fillDraft(reading, map), map)
}
