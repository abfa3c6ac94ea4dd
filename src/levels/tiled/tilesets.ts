import type { Obstacle, Properties, Vertex } from '../../../components/level.js'
import {
  checkInteger,
  checkList,
  checkNumber,
  checkObject,
  checkOneOf,
  checkPositive,
  checkType,
  fail,
} from '../../../systems/checks.js'
import type { Documents } from '../documents.js'
import { within } from '../errors.js'
import { AREA_CLASSES } from '../objects.js'
import { resolvePath } from '../paths.js'
import { simplify, traitsOf } from '../properties.js'
import { transformShape } from '../shapes.js'
import { solidFlagOf, Solidity, type Subject } from '../wall-rules.js'
import type { TiledObject, TiledTemplate, TiledTile, TiledTileset } from './model.js'
import { isometric, orthogonal } from './projection.js'
import { classOf, type PropertyReader } from './properties.js'
import { placementOf, shapeOf } from './shapes.js'

const TILE_NUMBER = 0x0fffffff

/** Where a tile object's x, y is on it, as shares of its width and height. */
const ALIGNMENTS: Record<string, Vertex | undefined> = {
  unspecified: undefined,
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
  /** For messages. */
  readonly label: string
  /** Its class, in lower case. */
  readonly kind: string
  readonly properties: Properties
  readonly size: Vertex
  readonly offset: Vertex
  readonly alignment: Vertex | undefined
  readonly fitsGrid: boolean
  readonly keepsAspect: boolean
  /** In its own pixels. */
  readonly collision: readonly Obstacle[]
  /** It has shapes, and each says that it is no wall. */
  readonly hasOnlyOpenShapes: boolean
}

/** What a tile starts from, before its own class and properties are judged. Its shapes count before its layer does. */
export function solidityUnder({ hasOnlyOpenShapes }: Tile, ofLayer: Solidity): Solidity {
  return hasOnlyOpenShapes && ofLayer === Solidity.Solid ? Solidity.Open : ofLayer
}

/** An object with its template and its tile folded in. */
export interface ResolvedObject extends Omit<TiledObject, 'properties'> {
  /** Its class, in lower case. */
  readonly kind: string
  readonly properties: Properties
  readonly tile: Tile | undefined
}

interface Entry {
  readonly firstgid: number
  readonly path: string
  readonly tileset: TiledTileset
  readonly tiles: ReadonlyMap<number, TiledTile>
}

/** Before Tiled 1.2, JSON kept tiles by their ids, and their properties apart. */
function tilesOf({ tiles, tileproperties }: TiledTileset): Map<number, TiledTile> {
  const byId = new Map<number, TiledTile>()
  for (const [key, tile] of Object.entries(tiles ?? {})) {
    checkObject('a tile', tile)
    byId.set(Array.isArray(tiles) ? checkInteger("a tile's id", tile.id, 0) : Number(key), tile)
  }
  for (const [key, properties] of Object.entries(tileproperties ?? {}))
    byId.set(Number(key), { ...byId.get(Number(key)), properties })
  return byId
}

/** The tilesets that one file lists, by which it numbers its tiles. */
export class Tilesets {
  private readonly tiles = new Map<string, Tile>()
  private readonly templates = new Map<string, Tilesets>()
  private readonly entries: Entry[]

  constructor(
    private readonly documents: Documents,
    private readonly properties: PropertyReader,
    private readonly path: string,
    listed: readonly TiledTileset[] = [],
  ) {
    this.entries = checkList('tilesets', listed).map((entry) =>
      within(`tileset "${entry?.source ?? entry?.name}"`, () => this.open(entry), entry),
    )
    this.entries.sort((first, second) => second.firstgid - first.firstgid)
  }

  /** An object with a class of its own gives it as `objectKind`, whose defaults replace those of the tile's class. */
  tileOf(gid: number, objectKind = ''): Tile {
    const number = gid & TILE_NUMBER
    const key = `${number} ${objectKind}`
    if (!this.tiles.has(key)) {
      const entry =
        this.entries.find(({ firstgid }) => firstgid <= number) ?? fail(`tile ${number} is in none of the tilesets.`)
      const id = number - entry.firstgid
      const label = `tileset "${entry.tileset.name ?? entry.path}", tile ${id}`
      const tile = entry.tiles.get(id)
      this.tiles.set(
        key,
        within(label, () => this.readTile(entry, tile ?? {}, label, objectKind), tile ?? entry.tileset),
      )
    }
    return this.tiles.get(key) as Tile
  }

  /** The class and the properties of every tile that has any, whether the map uses it or not. */
  *subjects(): Iterable<Subject> {
    for (const { tiles, path } of this.entries) for (const tile of tiles.values()) yield this.describe(tile, path)
  }

  /** What an object says overrides its template, which overrides its tile, which overrides its class. */
  resolve(object: TiledObject, withTile = true): ResolvedObject {
    let base: TiledObject = {}
    let basePath = this.path
    let tile: Tile | undefined
    const ownKind = (): string => simplify(classOf(object) || classOf(base))
    if (object.template !== undefined) {
      checkType('template', object.template, 'string')
      basePath = resolvePath(this.path, object.template)
      within(`template "${object.template}"`, () => {
        const template = this.documents.get<TiledTemplate>(basePath)
        base = template.object ?? fail('it is not a Tiled template.')
        if (withTile && !object.gid && base.gid) tile = this.tilesetsOf(template, basePath).tileOf(base.gid, ownKind())
      })
    }
    if (withTile && object.gid) tile = this.tileOf(checkInteger('gid', object.gid, 1), ownKind())
    const ownsShape = object.ellipse || object.capsule || object.point || object.polygon || object.polyline
    const inherited = ownsShape
      ? { name: base.name, width: base.width, height: base.height, rotation: base.rotation }
      : base
    const kind = ownKind() || (tile?.kind ?? '')
    const properties = {
      ...this.properties.defaultsOf(kind),
      ...tile?.properties,
      ...this.properties.read(base.properties, basePath),
      ...this.properties.read(object.properties, this.path),
    }
    return { ...inherited, ...object, kind, properties, tile }
  }

  /** A template numbers its tile by a tileset of its own. */
  private tilesetsOf({ tileset }: TiledTemplate, path: string): Tilesets {
    if (!this.templates.has(path))
      this.templates.set(path, new Tilesets(this.documents, this.properties, path, tileset && [tileset]))
    return this.templates.get(path) as Tilesets
  }

  private open(entry: TiledTileset): Entry {
    checkObject('it', entry)
    const firstgid = checkInteger('its firstgid', entry.firstgid ?? 1, 1)
    if (entry.source === undefined) return { firstgid, path: this.path, tileset: entry, tiles: tilesOf(entry) }
    checkType('its source', entry.source, 'string')
    const path = resolvePath(this.path, entry.source)
    const tileset = this.documents.get<TiledTileset>(path)
    if (tileset.tilewidth === undefined || tileset.type === 'map') fail('it is not a Tiled tileset.')
    return { firstgid, path, tileset, tiles: tilesOf(tileset) }
  }

  private describe(tile: TiledTile, path: string, objectKind = ''): { kind: string; properties: Properties } {
    const kind = simplify(classOf(tile))
    return {
      kind,
      properties: { ...this.properties.defaultsOf(objectKind || kind), ...this.properties.read(tile.properties, path) },
    }
  }

  private readTile({ path, tileset }: Entry, tile: TiledTile, label: string, objectKind: string): Tile {
    const { kind, properties } = this.describe(tile, path, objectKind)
    const size: Vertex = [
      checkNumber('tilewidth', tile.width || tile.imagewidth || tileset.tilewidth, 1),
      checkNumber('tileheight', tile.height || tile.imageheight || tileset.tileheight, 1),
    ]
    // With an isometric grid, collision shapes are drawn on one cell of it, which stands on the image's bottom edge.
    const grid = tileset.grid?.orientation === 'isometric' ? tileset.grid : undefined
    const { toPixels, cell } = grid
      ? isometric([checkPositive('grid width', grid.width), checkPositive('grid height', grid.height)], 1)
      : orthogonal(size)
    const { offsetx = 0, offsety = 0, objects = [] } = tile.objectgroup ?? {}
    const offset: Vertex = [checkNumber('offsetx', offsetx), checkNumber('offsety', offsety) + size[1] - cell[1]]
    const ownFile = new Tilesets(this.documents, this.properties, path)
    const drawn = checkList('objects', objects).map((listed) => {
      checkObject('an object', listed)
      return ownFile.resolve(listed, false)
    })
    const groupFlag = solidFlagOf(this.properties.read(tile.objectgroup?.properties, path))
    const solid = drawn.filter(
      (object) => !AREA_CLASSES.includes(object.kind) && (solidFlagOf(object.properties) ?? groupFlag ?? true),
    )
    const collision = solid.flatMap((object) => {
      const shape = object.text ? undefined : shapeOf(object)
      const traits = traitsOf({ ...properties, ...object.properties })
      return shape ? { ...transformShape(shape, placementOf(object, offset, toPixels)), ...traits } : []
    })
    return {
      label,
      kind,
      properties,
      size,
      offset: [
        checkNumber('tileoffset x', tileset.tileoffset?.x ?? 0),
        checkNumber('tileoffset y', tileset.tileoffset?.y ?? 0),
      ],
      alignment:
        ALIGNMENTS[checkOneOf('objectalignment', tileset.objectalignment ?? 'unspecified', Object.keys(ALIGNMENTS))],
      fitsGrid: tileset.tilerendersize === 'grid',
      keepsAspect: tileset.fillmode === 'preserve-aspect-fit',
      collision,
      hasOnlyOpenShapes: collision.length === 0 && solid.length < drawn.length,
    }
  }
}
