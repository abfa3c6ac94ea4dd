/**
 * Draws agents, the level and debug overlays with PixiJS.
 *
 * @module
 */

export { createOverlays, type OverlayName, OVERLAYS, type Overlays } from './overlays.js'
export {
  createRenderer,
  type ParticleOptions,
  type Renderer,
  type RendererOptions,
  renderSystem,
  type SpriteOptions,
} from './renderer.js'
