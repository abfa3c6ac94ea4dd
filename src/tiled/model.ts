/* Tiled's JSON format, as far as it matters here. XML files are turned into the same. */

export interface TiledProperty {
  name?: string
  type?: string
  value?: unknown
}

interface Common {
  name?: string
  class?: string
  type?: string
  /** A list since Tiled 1.2, and a plain object before. */
  properties?: TiledProperty[] | Record<string, unknown>
}

export interface TiledObject extends Common {
  id?: number
  x?: number
  y?: number
  width?: number
  height?: number
  /** Degrees, clockwise about x, y. */
  rotation?: number
  gid?: number
  template?: string
  ellipse?: boolean
  capsule?: boolean
  point?: boolean
  polygon?: { x: number; y: number }[]
  polyline?: { x: number; y: number }[]
}

export interface TiledChunk {
  x?: number
  y?: number
  width?: number
  height?: number
  data?: string | number[]
}

export interface TiledLayer extends Common, TiledChunk {
  offsetx?: number
  offsety?: number
  encoding?: string
  compression?: string
  chunks?: TiledChunk[]
  objects?: TiledObject[]
  layers?: TiledLayer[]
}

export interface TiledTile extends Common {
  id?: number
  /** Of a part of its image, if it uses only a part. */
  width?: number
  height?: number
  imagewidth?: number
  imageheight?: number
  objectgroup?: TiledLayer
}

export interface TiledTileset extends Common {
  firstgid?: number
  source?: string
  tilewidth?: number
  tileheight?: number
  tileoffset?: { x?: number; y?: number }
  objectalignment?: string
  tilerendersize?: string
  fillmode?: string
  tiles?: TiledTile[] | Record<string, TiledTile>
}

export interface TiledTemplate extends Common {
  object?: TiledObject
  tileset?: TiledTileset
}

export interface TiledMap extends Common {
  orientation?: string
  infinite?: boolean
  width?: number
  height?: number
  tilewidth?: number
  tileheight?: number
  tilesets?: TiledTileset[]
  layers?: TiledLayer[]
}
