import { expect, test } from 'vitest'
import { emptyHall } from '../../../../bench/hall.mjs'

// Test 9 of the RiMEA guideline, with 300 people. `bench:peers -- hall` has all 1,000.
test('a hall takes about twice as long to empty through two doors as through four', () => {
  const [four, two] = [4, 2].map((doors) => emptyHall(300, doors).seconds)
  expect(two / four).toBeGreaterThan(1.5)
  expect(two / four).toBeLessThan(2.3)
})
