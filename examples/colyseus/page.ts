// The page runs no Prowl. It draws what the server sends, and sends back where the player clicks.
import type * as Sdk from '@colyseus/sdk'
import { FIELD, WALLS } from './field.js'

declare const Colyseus: typeof Sdk
interface Figure {
  x: number
  y: number
  state: string
  player: string
}

const canvas = Object.assign(document.querySelector('canvas') as HTMLCanvasElement, {
  width: FIELD.width,
  height: FIELD.height,
})
const status = document.querySelector('output') as HTMLOutputElement
const pen = canvas.getContext('2d') as CanvasRenderingContext2D
const room = await new Colyseus.Client(location.origin).joinOrCreate<{ figures?: Map<string, Figure> }>('hunt')
/** Where each figure is drawn. It eases towards the latest news, which comes twenty times a second. */
let shown = new Map<string, Figure>()
let isConnected = true

room.onMessage('refused', (reason: string) => console.warn(reason))
room.onLeave(() => (isConnected = false))
canvas.onpointerdown = ({ offsetX, offsetY }) => {
  const scale = FIELD.width / canvas.clientWidth
  room.send('go', { x: offsetX * scale, y: offsetY * scale })
}

function colorOf({ player, state }: Figure): string {
  if (player) return player === room.sessionId ? '#7ee787' : '#58a6ff'
  return state === 'Chase' ? '#ff7b72' : '#9aa7b8'
}

function draw(): void {
  const before = shown
  shown = new Map()
  room.state.figures?.forEach(({ x, y, state, player }, ref) => {
    const from = before.get(ref) ?? { x, y }
    shown.set(ref, { x: from.x + (x - from.x) / 3, y: from.y + (y - from.y) / 3, state, player })
  })
  pen.clearRect(0, 0, FIELD.width, FIELD.height)
  pen.fillStyle = '#3d4a5f'
  for (const points of WALLS) pen.fill(new Path2D(`M${points.join('L')}Z`))
  for (const figure of shown.values()) {
    pen.fillStyle = colorOf(figure)
    pen.beginPath()
    pen.arc(figure.x, figure.y, 8, 0, 2 * Math.PI)
    pen.fill()
  }
  const players = [...shown.values()].filter(({ player }) => player).length
  status.value = isConnected ? `Room ${room.roomId}, players: ${players}` : 'The server has gone. Reload to join again.'
  requestAnimationFrame(draw)
}
draw()
