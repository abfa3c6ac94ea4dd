import { sceneOf } from '../../scenarios/steering/index.js'
import { house } from './house.js'
import { meadow } from './meadow.js'
import { tank } from './tank.js'
import type { Theme } from './theme.js'
import { yards } from './yards.js'

const steering: Theme = {
  overlays: ['forces', 'hiding'],
  animate({ ai, below }) {
    const { line } = sceneOf(ai)
    if (line) below.poly([...line]).stroke({ color: '#8fa3b8', alpha: 0.4, width: 2 })
  },
}

const THEMES: Record<string, Theme | undefined> = {
  'cat-and-mouse': meadow,
  fish: tank,
  'magic-cat': house,
  steering,
  horde: yards,
}
const PLAIN: Theme = { overlays: [] }

export function themeOf(scenario: string): Theme {
  return THEMES[scenario] ?? PLAIN
}
