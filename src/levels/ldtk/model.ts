/* LDtk's JSON format (https://ldtk.io/json), as far as it matters here. Names that start with `__` are LDtk's own. */

export interface LdtkField {
  __identifier: string
  __type: string
  __value: unknown
}

export interface LdtkEntity {
  __identifier: string
  /** Where `px` is on it, as shares of its width and height. */
  __pivot?: number[]
  /** Since LDtk 1.0. */
  iid?: string
  defUid?: number
  px: number[]
  width?: number
  height?: number
  fieldInstances?: LdtkField[]
}

export interface LdtkTile {
  px: number[]
  /** Its id in the tileset. */
  t: number
}

export interface LdtkLayer {
  __identifier: string
  __type: string
  __cWid: number
  __cHei: number
  __gridSize: number
  __pxTotalOffsetX?: number
  __pxTotalOffsetY?: number
  __tilesetDefUid?: number | null
  layerDefUid: number
  /** Row by row, with 0 for an empty cell. */
  intGridCsv?: number[]
  /** Before LDtk 0.8: only the cells that are filled, with values that count from 0. */
  intGrid?: { coordId: number; v: number }[]
  gridTiles?: LdtkTile[]
  autoLayerTiles?: LdtkTile[]
  entityInstances?: LdtkEntity[]
}

export interface LdtkLevel {
  identifier: string
  iid?: string
  pxWid: number
  pxHei: number
  externalRelPath?: string | null
  fieldInstances?: LdtkField[]
  /** Null if the level is in a file of its own. */
  layerInstances?: LdtkLayer[] | null
}

export interface LdtkLayerDefinition {
  uid: number
  identifier: string
  /** Where a tile of another size than the grid's is held to its cell, as shares of both. */
  tilePivotX?: number
  tilePivotY?: number
  intGridValues?: { value?: number; identifier?: string | null; groupUid?: number }[]
  intGridValuesGroups?: { uid: number; identifier?: string | null }[]
}

export interface LdtkDefinitions {
  layers?: LdtkLayerDefinition[]
  entities?: { uid: number; identifier: string; width?: number; height?: number; renderMode?: string }[]
  tilesets?: { uid: number; tileGridSize?: number; enumTags?: { enumValueId: string; tileIds: number[] }[] }[]
}

export interface LdtkProject {
  defs: LdtkDefinitions
  defaultGridSize?: number
  /** Empty if the project has several worlds. */
  levels?: LdtkLevel[]
  worlds?: { identifier: string; levels: LdtkLevel[] }[]
}
