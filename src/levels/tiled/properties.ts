import type { Properties } from '../../../components/level.js'
import { checkList, checkObject, fail } from '../../../systems/checks.js'
import { within } from '../errors.js'
import { LIMITS } from '../limits.js'
import { rebasePath } from '../paths.js'
import { numberIfLossless, simplify } from '../properties.js'
import type { Reading } from '../reading.js'
import type { TiledClass, TiledItem, TiledProject, TiledProperty } from './model.js'

/** An item's class as it is written. Tiled has called it `type`, then `class`, and for objects and tiles `type` again. */
export function classOf(item: TiledItem | undefined): string {
  return String(item?.class || item?.type || '').trim()
}

/** Reads custom properties, with the defaults of a project's classes, and with paths as the map would give them. */
export class PropertyReader {
  private readonly classes = new Map<string, TiledClass>()
  private readonly defaults = new Map<TiledClass, Properties>()
  private readonly mapPath: string
  private readonly projectPath: string

  /** `idShift` is added to references, as it is to the ids of the objects of a world's map. */
  constructor(
    { documents, path, options: { project } }: Reading,
    private readonly idShift = 0,
  ) {
    this.mapPath = path
    this.projectPath = project ?? path
    if (project === undefined) return
    within(`project "${project}"`, () => {
      const { propertyTypes, folders } = documents.get<TiledProject>(project)
      if (!propertyTypes && !folders) fail('it is not a Tiled project.')
      for (const type of checkList('propertyTypes', propertyTypes ?? []))
        if (type?.type === 'class') this.classes.set(simplify(type.name), type)
    })
  }

  defaultsOf(className: string | undefined, depth = 0): Properties {
    const type = this.classes.size > 0 ? this.classes.get(simplify(className)) : undefined
    if (!type) return {}
    if (!this.defaults.has(type)) this.defaults.set(type, this.read(type.members, this.projectPath, depth + 1))
    return this.defaults.get(type) as Properties
  }

  /** `file` is the one that the properties are written in. */
  read(properties: TiledItem['properties'], file: string, depth = 0): Properties {
    if (depth > LIMITS.nesting) fail(`its properties are nested more than ${LIMITS.nesting} deep, which is the limit.`)
    if (properties === undefined || properties === null) return {}
    if (!Array.isArray(properties)) checkObject('properties', properties)
    const listed = Array.isArray(properties)
      ? properties
      : Object.entries(properties).map(([name, value]) => ({ name, value }))
    return Object.fromEntries(
      listed.map((property) => [property?.name, this.valueOf(property, file, depth)]),
    ) as Properties
  }

  private valueOf(property: TiledProperty, file: string, depth: number): unknown {
    checkObject('a property', property)
    const { name, type, value } = property
    if (typeof value === 'string') {
      if (type === 'file') return rebasePath(value, file, this.mapPath)
      return simplify(name) === 'id' ? value : numberIfLossless(value.replaceAll('\r\n', '\n'))
    }
    // A reference of 0 is to nothing.
    if (type === 'object' && typeof value === 'number' && value > 0) return value + this.idShift
    if (typeof value !== 'object' || value === null) return value
    if (Array.isArray(value) && type !== 'members') {
      const items = value.map((item: TiledProperty, index) => ({
        ...(item?.type ? item : { value: item }),
        name: `${index}`,
      }))
      return Object.values(this.read(items, file, depth + 1))
    }
    const defaults = this.defaultsOf(property.propertytype ?? property.propertyType, depth)
    return { ...defaults, ...this.read(this.membersOf(property), file, depth + 1) }
  }

  /** The members of a property whose value is a class. JSON leaves out their types, which the class's definition has. */
  membersOf({ value, propertytype, propertyType }: TiledProperty): TiledProperty[] {
    if (Array.isArray(value)) return value as TiledProperty[]
    const members = this.classes.get(simplify(propertytype ?? propertyType))?.members ?? []
    return Object.entries(value as object).map(([key, own]: [string, unknown]) => ({
      ...members.find((member) => member.name === key),
      name: key,
      value: own,
    }))
  }
}
