import type { Obstacle, Properties, Vertex } from '../../components/level.js'
import { checkInteger, checkList, checkNumber, checkOneOf, checkType, fail } from '../../systems/checks.js'
import { type Documents, resolvePath, within } from './documents.js'
import type { TiledObject, TiledTemplate, TiledTile, TiledTileset } from './model.js'
import { flagProperty, numberProperty, readProperties } from './properties.js'
import { placementOf, shapeOf, type Transform, transformShape } from './shapes.js'

const FLIPPED_ACROSS = 0x80000000
const FLIPPED_DOWN = 0x40000000
const FLIPPED_DIAGONALLY = 0x20000000
const TILE_NUMBER = 0x0fffffff

/** Where a tile object's x, y is on it, as shares of its width and height. */
const ALIGNMENTS: Record<string, Vertex> = {
  unspecified: [0, 1],
  topleft: [0, 0],
  top: [0.5, 0],
  topright: [1, 0],
  left: [0, 0.5],
  center: [0.5, 0.5],
  right: [1, 0.5],
  bottomleft: [0, 1],
  bottom: [0.5, 1],
  bottomright: [1, 1],
}

export interface Tile {
  readonly kind: string
  readonly properties: Properties
  readonly size: Vertex
  readonly offset: Vertex
  readonly alignment: Vertex
  readonly fitsGrid: boolean
  readonly keepsAspect: boolean
  /** In its own pixels. */
  readonly collision: readonly Obstacle[]
}

/** An object with its template and its tile folded in. */
export interface ResolvedObject extends Omit<TiledObject, 'properties'> {
  /** Its class, in lower case. */
  readonly kind: string
  readonly properties: Properties
  readonly tile: Tile | undefined
}

function kindOf(item: TiledObject | undefined): string {
  return String(item?.class || item?.type || '')
    .trim()
    .toLowerCase()
}

export function traitsOf(properties: Properties): Pick<Obstacle, 'blocksSight' | 'clearance'> {
  return { blocksSight: flagProperty(properties, 'blocksSight'), clearance: numberProperty(properties, 'clearance') }
}

/** From a tile's own pixels to a box of some size whose top left is the origin. The diagonal flip comes first. */
export function fitTile(tile: Tile, gid: number, [width, height]: Vertex): Transform {
  const diagonal = (gid & FLIPPED_DIAGONALLY) !== 0
  const [ownWidth, ownHeight] = turnedSize(tile, gid)
  const evenScale = Math.min(width / ownWidth, height / ownHeight)
  const [scaleX, scaleY] = tile.keepsAspect ? [evenScale, evenScale] : [width / ownWidth, height / ownHeight]
  return ([x, y]) => {
    const across = ((diagonal ? y : x) - ownWidth / 2) * (gid & FLIPPED_ACROSS ? -1 : 1)
    const down = ((diagonal ? x : y) - ownHeight / 2) * (gid & FLIPPED_DOWN ? -1 : 1)
    return [width / 2 + (across + tile.offset[0]) * scaleX, height / 2 + (down + tile.offset[1]) * scaleY]
  }
}

export function turnedSize({ size }: Tile, gid: number): Vertex {
  return gid & FLIPPED_DIAGONALLY ? [size[1], size[0]] : size
}

/** The tilesets that one file lists, by which it numbers its tiles. */
export class Tilesets {
  private readonly tiles = new Map<number, Tile>()
  private readonly entries: { firstgid: number; path: string; tileset: TiledTileset }[]

  constructor(
    private readonly documents: Documents,
    private readonly path: string,
    listed: readonly TiledTileset[] = [],
  ) {
    this.entries = checkList('tilesets', listed).map((entry) => {
      const firstgid = checkInteger("a tileset's firstgid", entry?.firstgid ?? 1, 1)
      if (entry.source === undefined) return { firstgid, path, tileset: entry }
      checkType("a tileset's source", entry.source, 'string')
      const source = resolvePath(path, entry.source)
      const tileset = within(`tileset "${entry.source}"`, () => documents.get<TiledTileset>(source))
      if (tileset.tilewidth === undefined || tileset.type === 'map')
        fail(`tileset "${entry.source}": it is not a Tiled tileset.`)
      return { firstgid, path: source, tileset }
    })
    this.entries.sort((first, second) => second.firstgid - first.firstgid)
  }

  tileOf(gid: number): Tile {
    const number = gid & TILE_NUMBER
    if (!this.tiles.has(number)) this.tiles.set(number, this.readTile(number))
    return this.tiles.get(number) as Tile
  }

  private readTile(number: number): Tile {
    const { firstgid, path, tileset } =
      this.entries.find((entry) => entry.firstgid <= number) ?? fail(`tile ${number} is in none of the tilesets.`)
    const id = number - firstgid
    const tile: TiledTile =
      (Array.isArray(tileset.tiles) ? tileset.tiles.find((candidate) => candidate.id === id) : tileset.tiles?.[id]) ??
      {}
    return within(`tileset "${tileset.name ?? path}", tile ${id}`, () => {
      const properties = readProperties(tile.properties)
      const ownFile = new Tilesets(this.documents, path)
      const groupOffset: Vertex = [tile.objectgroup?.offsetx ?? 0, tile.objectgroup?.offsety ?? 0]
      const collision = (tile.objectgroup?.objects ?? []).flatMap((listed) => {
        const object = ownFile.resolve(listed, false)
        const shape = shapeOf(object as TiledObject)
        return shape
          ? {
              ...transformShape(shape, placementOf(object as TiledObject, groupOffset)),
              ...traitsOf({ ...properties, ...object.properties }),
            }
          : []
      })
      return {
        kind: kindOf(tile),
        properties,
        size: [
          checkNumber('tilewidth', tile.width || tile.imagewidth || tileset.tilewidth, 1),
          checkNumber('tileheight', tile.height || tile.imageheight || tileset.tileheight, 1),
        ],
        offset: [
          checkNumber('tileoffset x', tileset.tileoffset?.x ?? 0),
          checkNumber('tileoffset y', tileset.tileoffset?.y ?? 0),
        ],
        alignment:
          ALIGNMENTS[checkOneOf('objectalignment', tileset.objectalignment ?? 'unspecified', Object.keys(ALIGNMENTS))],
        fitsGrid: tileset.tilerendersize === 'grid',
        keepsAspect: tileset.fillmode === 'preserve-aspect-fit',
        collision,
      }
    })
  }

  /** What an object says overrides its template, which overrides its tile. A template numbers its tile by a tileset of its own. */
  resolve(object: TiledObject, withTile = true): ResolvedObject {
    let base: TiledObject = {}
    let tile = withTile && object.gid ? this.tileOf(checkInteger('gid', object.gid, 1)) : undefined
    if (object.template !== undefined) {
      checkType('template', object.template, 'string')
      const path = resolvePath(this.path, object.template)
      within(`template "${object.template}"`, () => {
        const template = this.documents.get<TiledTemplate>(path)
        base = template.object ?? fail('it is not a Tiled template.')
        if (withTile && !tile && base.gid)
          tile = new Tilesets(this.documents, path, template.tileset && [template.tileset]).tileOf(base.gid)
      })
    }
    const ownsShape = object.ellipse || object.capsule || object.point || object.polygon || object.polyline
    const inherited = ownsShape
      ? { name: base.name, width: base.width, height: base.height, rotation: base.rotation }
      : base
    const properties = { ...tile?.properties, ...readProperties(base.properties), ...readProperties(object.properties) }
    return { ...inherited, ...object, kind: kindOf(object) || kindOf(base) || (tile?.kind ?? ''), properties, tile }
  }
}
