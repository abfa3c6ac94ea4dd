export {
  createRenderer,
  type Renderer,
  type RendererOptions,
  renderSystem,
} from '../../systems/render/render-system.js'
export { createOverlays, type OverlayName, OVERLAYS, type Overlays } from './overlays.js'
