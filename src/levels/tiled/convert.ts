import type { Properties, Rectangle } from '../../../components/level.js'
import { checkPositive } from '../../../systems/checks.js'
import { within } from '../errors.js'
import { ObjectSorter } from '../objects.js'
import { orNothing } from '../properties.js'
import type { Reading } from '../reading.js'
import { Extent, pointsOf } from '../shapes.js'
import { listLayers, type MapSource } from './layers.js'
import type { TiledMap, TiledObject } from './model.js'
import { labelOf, ObjectPlacer } from './objects.js'
import { projectionOf } from './projection.js'
import { PropertyReader } from './properties.js'
import { References } from './references.js'
import { TileLayers } from './tile-layers.js'
import { Tilesets } from './tilesets.js'

/** What a map says of the level as a whole. */
export interface MapSummary {
  /** An infinite map without tiles has none. */
  readonly bounds: Rectangle | undefined
  readonly properties: Properties
  readonly cellSize: number
  /** The highest id of its objects, once shifted. */
  readonly lastId: number
}

/** Adds a map's tiles to the draft, and its objects to a sorter, which the caller finishes. */
export function addMap(reading: Reading, source: MapSource, map: TiledMap, sorter: ObjectSorter): MapSummary {
  const { documents, draft, walls } = reading
  const { path, origin, idShift } = source
  const projection = projectionOf(map)
  const properties = new PropertyReader(reading, idShift)
  const tilesets = new Tilesets(documents, properties, path, map.tilesets)
  const layers = listLayers(reading, source, properties, map.layers)
  const extent = map.infinite ? new Extent() : undefined
  const tileLayers = new TileLayers(reading, tilesets, projection, extent)
  const references = new References(properties)
  const placer = new ObjectPlacer(tilesets, projection, walls, references, idShift)
  references.note([map, ...layers.map(({ layer }) => layer)])
  for (const { layer, label } of layers) within(label, () => references.note(layer.objects ?? []), layer)
  let lastId = idShift
  for (const placed of layers) {
    const addObject = (listed: TiledObject): void => {
      const object = placer.place(listed, placed)
      extent?.add(object.shape ? pointsOf(object.shape) : [[object.marker.x, object.marker.y]])
      sorter.add(object)
      lastId = Math.max(lastId, Number(object.marker.id) || 0)
      if (idShift > 0 && references.isPossible(listed.id))
        draft.warn(
          "its id was changed, but not the number in a class property that may refer to it. Give the option project, which has the members' types.",
          object.label,
        )
    }
    if (placed.layer.type === 'tilelayer') within(placed.label, () => tileLayers.add(placed), placed.layer)
    for (const listed of placed.layer.objects ?? []) within(labelOf(placed, listed), () => addObject(listed), listed)
  }
  // A game gives one option for all its maps, and this one may have no tile that the option is for.
  if (walls.hasUnmatched) for (const tile of tilesets.subjects()) walls.matchesOption(tile)

  const sizedBounds = (): Rectangle => ({
    ...projection.boundsOf(checkPositive('width', map.width), checkPositive('height', map.height)),
    x: origin[0],
    y: origin[1],
  })
  return {
    bounds: extent ? (tileLayers.hasTiles ? extent.box : undefined) : sizedBounds(),
    properties: { ...properties.defaultsOf(map.class), ...properties.read(map.properties, path) },
    cellSize: Math.max(...projection.cell),
    lastId,
  }
}

export function convertMap(reading: Reading): void {
  const { documents, path, draft } = reading
  const map = documents.get<TiledMap>(path)
  const sorter = new ObjectSorter(draft)
  const source: MapSource = { path, origin: [0, 0], prefix: '', idShift: 0 }
  const { bounds, properties, cellSize } = within('', () => addMap(reading, source, map, sorter), map)
  sorter.finish(cellSize)
  draft.bounds = bounds
  draft.properties = orNothing(properties)
}
