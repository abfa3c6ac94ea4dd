import { fail } from '../../../systems/checks.js'
import { LIMITS } from '../limits.js'
import { SaxesParser } from '../parsers.js'
import type {
  TiledChunk,
  TiledLayer,
  TiledMap,
  TiledObject,
  TiledProperty,
  TiledTemplate,
  TiledTileset,
} from './model.js'

const NUMBERS = new Set(
  'id x y width height rotation gid firstgid offsetx offsety tilewidth tileheight hexsidelength'.split(' '),
)
const LAYER_TYPES: Record<string, string | undefined> = {
  layer: 'tilelayer',
  objectgroup: 'objectgroup',
  group: 'group',
  imagelayer: 'imagelayer',
}

interface XmlElement {
  readonly name: string
  readonly attributes: Partial<Record<string, string>>
  readonly line: number
  readonly children: XmlElement[]
  /** A map may have a million of these, so they are converted as they close, and their elements are not kept. */
  readonly objects: TiledObject[]
  readonly tiles: number[]
  text: string
}

function childrenOf(element: XmlElement | undefined, name: string): XmlElement[] {
  return element?.children.filter((child) => child.name === name) ?? []
}

function childOf(element: XmlElement | undefined, name: string): XmlElement | undefined {
  return element?.children.find((child) => child.name === name)
}

/** Text that is no number stays text, so that the error about it can show it. */
function toNumber(text: string): number {
  return (text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text)) as number
}

function readProperties(element: XmlElement | undefined): TiledProperty[] {
  return childrenOf(childOf(element, 'properties'), 'property').map(readProperty)
}

function readProperty(element: XmlElement): TiledProperty {
  const { name, type = 'string', propertytype, value = element.text } = element.attributes
  if (type === 'list') return { name, type, value: childrenOf(element, 'item').map(readProperty) }
  if (type === 'class') return { name, type: 'members', propertytype, value: readProperties(element) }
  if (type === 'bool') return { name, type, value: ['true', '1'].includes(value.trim().toLowerCase()) }
  return { name, type, value: ['int', 'float', 'object'].includes(type) ? toNumber(value) : value }
}

function readCommon(element: XmlElement | undefined): Record<string, unknown> {
  const common: Record<string, unknown> = { xmlLine: element?.line }
  for (const [name, value = ''] of Object.entries(element?.attributes ?? {}))
    if (name !== '__proto__') common[name] = NUMBERS.has(name) ? toNumber(value) : value
  if (childOf(element, 'properties')) common.properties = readProperties(element)
  return common
}

function readObject(element: XmlElement): TiledObject {
  const object: TiledObject = readCommon(element)
  for (const { name, attributes } of element.children) {
    if (name === 'ellipse' || name === 'capsule' || name === 'point') object[name] = true
    if (name === 'text') object.text = {}
    if (name !== 'polygon' && name !== 'polyline') continue
    const pairs = (attributes.points?.match(/\S+/g) ?? []).map((pair) => pair.split(',').map(toNumber))
    object[name] = pairs.map(([x, y]) => ({ x, y }))
  }
  return object
}

function readLayer(element: XmlElement): TiledLayer {
  const layer: TiledLayer = {
    ...readCommon(element),
    type: LAYER_TYPES[element.name],
    objects: element.objects,
    layers: readLayers(element),
  }
  const data = childOf(element, 'data')
  if (!data) return layer
  const { encoding, compression } = data.attributes
  const tilesOf = ({ tiles, text }: XmlElement): TiledChunk['data'] => (encoding === undefined ? tiles : text)
  const chunks = childrenOf(data, 'chunk').map((chunk) => ({ ...readCommon(chunk), data: tilesOf(chunk) }))
  return { ...layer, encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: tilesOf(data) }) }
}

function readLayers(parent: XmlElement): TiledLayer[] {
  return parent.children.filter((child) => Object.hasOwn(LAYER_TYPES, child.name)).map(readLayer)
}

function readTileset(element: XmlElement): TiledTileset {
  const tiles = childrenOf(element, 'tile').map((tile) => {
    const image = readCommon(childOf(tile, 'image')) as TiledChunk
    return { ...readCommon(tile), imagewidth: image.width, imageheight: image.height, objectgroup: readLayers(tile)[0] }
  })
  const [tileoffset, grid] = ['tileoffset', 'grid'].map((name) => readCommon(childOf(element, name)))
  return { ...readCommon(element), type: 'tileset', tileoffset, grid, tiles }
}

function parseElements(text: string): XmlElement {
  // Space before the declaration is let through, though XML forbids it.
  const start = text.search(/\S/)
  const linesBefore = text.slice(0, start).split('\n').length - 1
  const parser = new SaxesParser()
  let line = 0
  const open = (name: string, attributes = {}): XmlElement => ({
    name,
    attributes,
    line,
    children: [],
    objects: [],
    tiles: [],
    text: '',
  })
  const stack = [open('')]
  const addText = (more: string): void => {
    const element = stack[stack.length - 1]
    // Between objects or tiles there is only indentation.
    if (element.objects.length + element.tiles.length === 0) element.text += more
  }
  parser.on('error', ({ message }) =>
    fail(`it is not valid XML: on line ${parser.line + linesBefore}, ${message.replace(/^\d+:\d+: /, '')}`),
  )
  parser.on('opentagstart', () => void (line = parser.line + linesBefore))
  parser.on('opentag', ({ name, attributes }) => {
    if (stack.push(open(name, attributes)) > 3 * LIMITS.nesting)
      fail(`on line ${line} it is nested more than ${LIMITS.nesting} deep, which is the limit.`)
  })
  parser.on('text', addText)
  parser.on('cdata', addText)
  parser.on('closetag', () => {
    const element = stack.pop() as XmlElement
    const parent = stack[stack.length - 1]
    if (element.name === 'object') parent.objects.push(readObject(element))
    else if (element.name === 'tile' && parent.name !== 'tileset')
      parent.tiles.push(toNumber(element.attributes.gid ?? '0'))
    else parent.children.push(element)
  })
  parser.write(text.slice(start)).close()
  return stack[0].children[0] ?? fail(`its root is not one of Tiled's <map>, <tileset> or <template>.`)
}

/** Reads a map, tileset or template into the shape that its JSON form has. */
export function readXml(text: string): TiledMap | TiledTileset | TiledTemplate {
  const root = parseElements(text)
  if (root.name === 'tileset') return readTileset(root)
  const tilesets = childrenOf(root, 'tileset').map(readTileset)
  if (root.name === 'template') return { type: 'template', tileset: tilesets[0], object: root.objects[0] }
  if (root.name !== 'map') fail(`its root is <${root.name}>, not one of Tiled's <map>, <tileset> or <template>.`)
  return {
    ...readCommon(root),
    type: 'map',
    infinite: root.attributes.infinite === '1',
    tilesets,
    layers: readLayers(root),
  }
}
