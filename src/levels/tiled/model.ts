/* Tiled's JSON format, as far as it matters here. XML files are turned into the same. */

export interface TiledProperty {
  name?: string
  type?: string
  value?: unknown
  /** The name of its class or enum, as a map and as a project spell it. */
  propertytype?: string
  propertyType?: string
}

export interface TiledItem {
  name?: string
  class?: string
  type?: string
  /** A list since Tiled 1.2, and a plain object before. */
  properties?: TiledProperty[] | Record<string, unknown>
}

export interface TiledObject extends TiledItem {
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
  text?: object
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

export interface TiledLayer extends TiledItem, TiledChunk {
  offsetx?: number
  offsety?: number
  encoding?: string
  compression?: string
  chunks?: TiledChunk[]
  objects?: TiledObject[]
  layers?: TiledLayer[]
}

export interface TiledTile extends TiledItem {
  id?: number
  /** Of a part of its image, if it uses only a part. */
  width?: number
  height?: number
  imagewidth?: number
  imageheight?: number
  objectgroup?: TiledLayer
}

export interface TiledTileset extends TiledItem {
  firstgid?: number
  source?: string
  tilewidth?: number
  tileheight?: number
  tileoffset?: { x?: number; y?: number }
  grid?: { orientation?: string; width?: number; height?: number }
  /** Before Tiled 1.2: each tile's properties, by its id. */
  tileproperties?: Record<string, Record<string, unknown>>
  objectalignment?: string
  tilerendersize?: string
  fillmode?: string
  tiles?: TiledTile[] | Record<string, TiledTile>
}

export interface TiledTemplate extends TiledItem {
  object?: TiledObject
  tileset?: TiledTileset
}

export interface TiledMap extends TiledItem {
  orientation?: string
  staggeraxis?: string
  staggerindex?: string
  hexsidelength?: number
  infinite?: boolean
  width?: number
  height?: number
  tilewidth?: number
  tileheight?: number
  tilesets?: TiledTileset[]
  layers?: TiledLayer[]
}

export interface TiledWorld extends TiledItem {
  maps?: { fileName: string; x?: number; y?: number }[]
  /** Each finds maps in the world's folder. The two numbers that it captures from a name give the map's place. */
  patterns?: { regexp: string; multiplierX?: number; multiplierY?: number; offsetX?: number; offsetY?: number }[]
}

export interface TiledClass {
  name?: string
  /** `'class'`, or `'enum'`. */
  type?: string
  members?: TiledProperty[]
}

export interface TiledProject {
  folders?: string[]
  propertyTypes?: TiledClass[]
}
