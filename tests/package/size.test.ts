import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { bundle } from '../support/bundle'

test('the core pulls in nothing but bitECS, and does not grow unnoticed', async () => {
  const { code, moduleIds, imports } = await bundle('core', "export * from 'DIST/index.js'", ['bitecs'])
  const foreign = moduleIds.filter(
    (id) => !/\/dist\/(components|systems\/(?!render)|src\/(core|machine|snapshots|index))|\.cache|rolldown/.test(id),
  )
  expect([imports, foreign]).toEqual([['bitecs'], []])
  expect(gzipSync(code).length).toBeLessThan(57_500)
})
