// The build puts a copy of pixi-viewport in this file's place. As a dependency it would bring PixiJS to every user.
export { Viewport } from 'pixi-viewport'
