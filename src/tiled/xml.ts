import { parseXml, XmlElement } from '@rgrove/parse-xml'
import { fail } from '../../systems/checks.js'
import { LIMITS } from './limits.js'
import type {
  TiledChunk,
  TiledLayer,
  TiledMap,
  TiledObject,
  TiledProperty,
  TiledTemplate,
  TiledTileset,
} from './model.js'

const NUMBERS = new Set([
  'id',
  'x',
  'y',
  'width',
  'height',
  'rotation',
  'gid',
  'firstgid',
  'offsetx',
  'offsety',
  'tilewidth',
  'tileheight',
])
const LAYER_TYPES: Record<string, string | undefined> = {
  layer: 'tilelayer',
  objectgroup: 'objectgroup',
  group: 'group',
  imagelayer: 'imagelayer',
}

function childrenOf(element: XmlElement | undefined, name?: string): XmlElement[] {
  return (
    element?.children.filter(
      (child): child is XmlElement => child instanceof XmlElement && (name === undefined || child.name === name),
    ) ?? []
  )
}

function childOf(element: XmlElement | undefined, name: string): XmlElement | undefined {
  return childrenOf(element, name)[0]
}

/** Text that is no number stays text, so that the error about it can show it. */
function toNumber(text: string): number {
  return (text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text)) as number
}

function readProperty(element: XmlElement): TiledProperty {
  const { name, type = 'string', value = element.text } = element.attributes as Partial<Record<string, string>>
  if (type === 'list') return { name, type, value: childrenOf(element, 'item').map(readProperty) }
  if (type === 'class')
    return { name, type: 'members', value: childrenOf(childOf(element, 'properties'), 'property').map(readProperty) }
  return {
    name,
    type,
    value:
      type === 'bool'
        ? value === 'true' || value === '1'
        : ['int', 'float', 'object'].includes(type)
          ? toNumber(value)
          : value,
  }
}

function readCommon(element: XmlElement | undefined): Record<string, unknown> {
  const attributes = Object.entries(element?.attributes ?? {}).map(([name, value]) => [
    name,
    NUMBERS.has(name) ? toNumber(value) : value,
  ])
  return {
    ...Object.fromEntries(attributes),
    properties: childrenOf(childOf(element, 'properties'), 'property').map(readProperty),
  } as Record<string, unknown>
}

function readObject(element: XmlElement): TiledObject {
  const object: TiledObject = readCommon(element)
  for (const { name, attributes } of childrenOf(element)) {
    if (name === 'ellipse' || name === 'capsule' || name === 'point') object[name] = true
    if (name !== 'polygon' && name !== 'polyline') continue
    const pairs = (attributes.points ?? '')
      .split(/\s+/)
      .filter(Boolean)
      .map((pair) => pair.split(',').map(toNumber))
    object[name] = pairs.map(([x, y]) => ({ x, y }))
  }
  return object
}

function readTiles(element: XmlElement, encoding: string | undefined): TiledChunk['data'] {
  return encoding === undefined
    ? childrenOf(element, 'tile').map((tile) => toNumber(tile.attributes.gid ?? '0'))
    : element.text
}

function readLayer(element: XmlElement): TiledLayer {
  const layer: TiledLayer = {
    ...readCommon(element),
    type: LAYER_TYPES[element.name],
    objects: childrenOf(element, 'object').map(readObject),
    layers: readLayers(element),
  }
  const data = childOf(element, 'data')
  if (!data) return layer
  const { encoding, compression } = data.attributes as Partial<Record<string, string>>
  const chunks = childrenOf(data, 'chunk').map((chunk) => ({ ...readCommon(chunk), data: readTiles(chunk, encoding) }))
  return { ...layer, encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: readTiles(data, encoding) }) }
}

function readLayers(parent: XmlElement): TiledLayer[] {
  return childrenOf(parent)
    .filter((child) => Object.hasOwn(LAYER_TYPES, child.name))
    .map(readLayer)
}

function readTileset(element: XmlElement): TiledTileset {
  const tiles = childrenOf(element, 'tile').map((tile) => {
    const image = readCommon(childOf(tile, 'image')) as TiledChunk
    return { ...readCommon(tile), imagewidth: image.width, imageheight: image.height, objectgroup: readLayers(tile)[0] }
  })
  return { ...readCommon(element), type: 'tileset', tileoffset: readCommon(childOf(element, 'tileoffset')), tiles }
}

/** The parser recurses, so depth is measured before it runs. */
function checkNesting(text: string): void {
  let depth = 0
  for (const [tag] of text.matchAll(/<\/|\/>|<[A-Za-z_]/g)) {
    depth += tag === '</' || tag === '/>' ? -1 : 1
    if (depth > 3 * LIMITS.nesting) fail(`it is nested more than ${LIMITS.nesting} deep, which is the limit.`)
  }
}

/** Reads a map, tileset or template into the shape that its JSON form has. */
export function readXml(text: string): TiledMap | TiledTileset | TiledTemplate {
  checkNesting(text)
  const root = parseXml(text).root as XmlElement
  if (root.name === 'tileset') return readTileset(root)
  const tilesets = childrenOf(root, 'tileset').map(readTileset)
  if (root.name === 'template')
    return { type: 'template', tileset: tilesets[0], object: childrenOf(root, 'object').map(readObject)[0] }
  if (root.name !== 'map') fail(`its root is <${root.name}>, not one of Tiled's <map>, <tileset> or <template>.`)
  return {
    ...readCommon(root),
    type: 'map',
    infinite: root.attributes.infinite === '1',
    tilesets,
    layers: readLayers(root),
  }
}
