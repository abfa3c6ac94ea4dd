import type { Properties, Vertex } from '../../../components/level.js'
import { checkList, checkNumber, checkObject, fail } from '../../../systems/checks.js'
import { within } from '../errors.js'
import { LIMITS } from '../limits.js'
import { simplify } from '../properties.js'
import type { Reading } from '../reading.js'
import { Solidity } from '../wall-rules.js'
import type { TiledLayer } from './model.js'
import type { PropertyReader } from './properties.js'

/** A layer with all that it has from the groups round it. */
export interface PlacedLayer {
  readonly layer: TiledLayer
  readonly label: string
  readonly offset: Vertex
  readonly solidity: Solidity
  readonly properties: Properties
}

/** A map's file, and its place among the others of a world. */
export interface MapSource {
  readonly path: string
  readonly origin: Vertex
  /** Goes in front of the labels of its parts. */
  readonly prefix: string
  /** Is added to its objects' ids, which each map counts from 1. */
  readonly idShift: number
}

/** A map's layers in order, with those in groups. */
export function listLayers(
  { walls, draft }: Reading,
  { path, origin, prefix }: MapSource,
  reader: PropertyReader,
  top: TiledLayer[] | undefined,
): PlacedLayer[] {
  const placed: PlacedLayer[] = []
  const place = (layer: TiledLayer, label: string, parent: Omit<PlacedLayer, 'layer' | 'label'>): PlacedLayer => {
    checkObject('it', layer)
    const own = { ...reader.defaultsOf(layer.class), ...reader.read(layer.properties, path) }
    const subject = { layerName: String(layer.name ?? ''), kind: simplify(layer.class), properties: own }
    const solidity = walls.judge(subject, parent.solidity)
    if (layer.type === 'imagelayer' && solidity >= Solidity.Solid)
      draft.warn('an image cannot be a wall. Draw the walls as objects or tiles.', label)
    if (
      !['tilelayer', 'objectgroup', 'imagelayer', 'group'].includes(layer.type ?? (layer.objects ? 'objectgroup' : ''))
    )
      draft.warn(`it was ignored, because its type is not one of Tiled's, but ${JSON.stringify(layer.type)}.`, label)

    const offset: Vertex = [
      parent.offset[0] + checkNumber('offsetx', layer.offsetx ?? 0),
      parent.offset[1] + checkNumber('offsety', layer.offsety ?? 0),
    ]
    return { layer, label, offset, solidity, properties: { ...parent.properties, ...own } }
  }
  const visit = (
    layers: TiledLayer[] | undefined,
    parent: Omit<PlacedLayer, 'layer' | 'label'>,
    depth: number,
  ): void => {
    if (depth > LIMITS.nesting) fail(`its groups are nested more than ${LIMITS.nesting} deep, which is the limit.`)
    for (const layer of checkList('layers', layers)) {
      const label = `${prefix}layer "${layer?.name}"`
      const next = within(label, () => place(layer, label, parent), layer)
      placed.push(next)
      if (layer.type === 'group') visit(layer.layers ?? [], next, depth + 1)
    }
  }
  visit(top, { offset: origin, solidity: Solidity.Unsaid, properties: {} }, 0)
  return placed
}
