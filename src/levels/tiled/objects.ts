import type { Marker, Shape, Vertex } from '../../../components/level.js'
import { checkObject } from '../../../systems/checks.js'
import { cornersOf } from '../../../systems/obstacles/index.js'
import type { PlacedObject } from '../placed-object.js'
import { floorProperty, traitsOf } from '../properties.js'
import { boxOf, centreOf, pointsOf, tidyNumber, type Transform, transformShape } from '../shapes.js'
import { Solidity, type WallRules } from '../wall-rules.js'
import type { PlacedLayer } from './layers.js'
import type { TiledObject } from './model.js'
import type { Projection } from './projection.js'
import type { References } from './references.js'
import { placementOf, rotationOf, shapeOf, sizeOf } from './shapes.js'
import { fitTile, placeCollision } from './tile-fitting.js'
import { type ResolvedObject, solidityUnder, type Tilesets } from './tilesets.js'

interface Geometry extends Pick<PlacedObject, 'shape' | 'collision'> {
  readonly origin: Vertex
  /** Before it is turned. A line and a polygon have their points instead. */
  readonly size: Vertex
}

export function labelOf(layer: PlacedLayer, object: TiledObject | undefined): string {
  return `${layer.label}, object${object?.id === undefined ? '' : ` ${object.id}`}${object?.name ? ` "${object.name}"` : ''}`
}

function measure(object: ResolvedObject, offset: Vertex, { toPixels, orientation }: Projection): Geometry {
  const { tile } = object
  const isUpright = tile !== undefined || object.text !== undefined
  const placement = placementOf(object, offset, toPixels, isUpright)
  const origin = placement([0, 0])
  if (!tile) {
    const shape = shapeOf(object)
    const hasBox = shape && !object.polygon && !object.polyline
    const isSkewed = hasBox && !isUpright && orientation === 'isometric'
    const box = isSkewed ? boxOf(pointsOf(shape).map(toPixels)) : undefined
    const size: Vertex = box ? [box.width, box.height] : hasBox ? sizeOf(object) : [0, 0]
    return { shape: shape && transformShape(shape, placement), origin, size, collision: [] }
  }
  const [width, height] = sizeOf(object).map((size, axis) => size || tile.size[axis])
  const [alongX, alongY] = tile.alignment ?? [orientation === 'isometric' ? 0.5 : 0, 1]
  const fit = fitTile(tile, object.gid ?? 0, [width, height])
  const toMap: Transform = (vertex) => {
    const [x, y] = fit(vertex)
    return placement([x - alongX * width, y + (1 - alongY) * height])
  }
  const image: Shape = {
    shape: 'polygon',
    points: cornersOf({ x: 0, y: 0, width: tile.size[0], height: tile.size[1] }),
  }
  return { shape: transformShape(image, toMap), origin, size: [width, height], collision: placeCollision(tile, toMap) }
}

function markerOf(
  object: ResolvedObject,
  { shape, origin, size }: Geometry,
  { orientation }: Projection,
  idShift: number,
): PlacedObject['marker'] {
  const isUpright = object.tile !== undefined || object.text !== undefined
  const hasPoints = object.polygon || object.polyline || (orientation === 'isometric' && !isUpright)
  const extras: Pick<Marker, 'id' | 'rotation' | 'width' | 'height' | 'points'> = {
    id: object.id === undefined ? undefined : String(typeof object.id === 'number' ? object.id + idShift : object.id),
    rotation: rotationOf(object) || undefined,
    width: tidyNumber(Math.abs(size[0])) || undefined,
    height: tidyNumber(Math.abs(size[1])) || undefined,
    points: hasPoints && shape ? pointsOf(shape) : undefined,
  }
  const { x, y } = shape ? centreOf(shape) : { x: tidyNumber(origin[0]), y: tidyNumber(origin[1]) }
  return { type: object.kind, name: String(object.name ?? ''), x, y, properties: object.properties, ...extras }
}

/** Works out where a map's objects are, and what is said of them. */
export class ObjectPlacer {
  constructor(
    private readonly tilesets: Tilesets,
    private readonly projection: Projection,
    private readonly walls: WallRules,
    private readonly references: References,
    private readonly idShift: number,
  ) {}

  place(listed: TiledObject, layer: PlacedLayer): PlacedObject {
    checkObject('it', listed)
    const object = this.tilesets.resolve(listed)
    const geometry = measure(object, layer.offset, this.projection)
    const inherited = object.tile
      ? this.walls.judge(object.tile, solidityUnder(object.tile, layer.solidity))
      : layer.solidity
    return {
      label: labelOf(layer, listed),
      node: listed,
      marker: markerOf(object, geometry, this.projection, this.idShift),
      shape: object.text ? undefined : geometry.shape,
      collision: geometry.collision,
      solidity: this.walls.judge(object, inherited),
      floor: floorProperty(object.properties) ?? floorProperty(layer.properties),
      inSolidLayer: layer.solidity >= Solidity.Solid,
      traits: () => traitsOf(layer.properties),
      isWanted: this.references.has(object.id) || (object.tile !== undefined && Boolean(object.name)),
    }
  }
}
