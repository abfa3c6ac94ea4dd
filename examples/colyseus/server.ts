// Run `npm run example:server`, and open the address in two windows. PORT and HOST choose where it listens.
import { createServer } from 'node:http'
import { createRequire } from 'node:module'
import type { AddressInfo } from 'node:net'
import { dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { Server } from '@colyseus/core'
import { WebSocketTransport } from '@colyseus/ws-transport'
import { Hunt } from './room.js'

const { PORT = '2567', HOST = '127.0.0.1' } = process.env
const compiled = dirname(fileURLToPath(import.meta.url))
const files = {
  '/': join(compiled, '../index.html'),
  '/page.js': join(compiled, 'page.js'),
  '/field.js': join(compiled, 'field.js'),
  '/colyseus.js': join(
    dirname(createRequire(import.meta.url).resolve('@colyseus/sdk/package.json')),
    'dist/colyseus.js',
  ),
}

const http = createServer()
const server = new Server({
  transport: new WebSocketTransport({ server: http }),
  greet: false,
  express(app) {
    for (const [address, file] of Object.entries(files))
      app.get(address, (_, response) => response.sendFile(file, { dotfiles: 'allow' }))
  },
})
server.define('hunt', Hunt)
await server.listen(Number(PORT), HOST)
console.log(`Play at http://${HOST}:${(http.address() as AddressInfo).port}/`)
