import { readFileSync } from 'node:fs'
import { readLevel } from 'prowl-ecs/levels'

/** The level, with the warnings that reading it gave. */
export function open(path, options = {}, files = undefined) {
  const warnings = []
  const read = (file) => (files ? files[file] : readFileSync(file))
  return { ...readLevel(path, { read, onWarning: (text) => warnings.push(text), ...options }), warnings }
}

export const openText = (text, options) =>
  open('map', options, { map: typeof text === 'string' ? text : JSON.stringify(text) })

/** Left, top, right and bottom. */
export const boxOf = ({ points }) =>
  [Math.min, Math.max].flatMap((pick) => [0, 1].map((axis) => pick(...points.map((point) => point[axis]))))

export const propertiesOf = (values) => Object.entries(values).map(([name, value]) => ({ name, value }))

/** A Tiled map of 3 × 1 cells of 16. */
export const tiledMap = (layers, tiles = [], rest = {}) => ({
  type: 'map',
  orientation: 'orthogonal',
  width: 3,
  height: 1,
  tilewidth: 16,
  tileheight: 16,
  tilesets: [{ firstgid: 1, name: 't', tilewidth: 16, tileheight: 16, tiles }],
  layers,
  ...rest,
})
export const tileLayer = (name, rest = {}) => ({
  type: 'tilelayer',
  name,
  width: 3,
  height: 1,
  data: [0, 1, 0],
  ...rest,
})
export const objectLayer = (objects, rest = {}) => ({ type: 'objectgroup', name: 'things', objects, ...rest })

/** An LDtk project with one level of 4 × 1 cells of 16, whose IntGrid values have some names. */
export const ldtkProject = (layerName, names, entityInstances = []) => ({
  jsonVersion: '1.5.3',
  defs: {
    layers: [
      {
        uid: 1,
        identifier: layerName,
        intGridValues: names.map((identifier, index) => ({ value: index + 1, identifier })),
      },
    ],
  },
  levels: [
    {
      identifier: 'First',
      pxWid: 64,
      pxHei: 16,
      layerInstances: [
        {
          __identifier: layerName,
          __type: 'IntGrid',
          __cWid: 4,
          __cHei: 1,
          __gridSize: 16,
          layerDefUid: 1,
          intGridCsv: [0, 1, 2, 0],
        },
        { __identifier: 'Things', __type: 'Entities', __gridSize: 16, __pxTotalOffsetX: 2, entityInstances },
      ],
    },
  ],
})
