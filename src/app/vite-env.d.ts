declare module '*.css'
declare module 'pixi.js/unsafe-eval'
