import { once } from 'node:events'
import type { Server as HttpServer } from 'node:http'
import { type AddressInfo, createServer, type Server } from 'node:net'
import { fail } from '../../../systems/checks.js'

const USUAL_PORT = 5173

/** False if the port is taken. */
async function take(server: Server, port: number, host: string): Promise<boolean> {
  try {
    await once(server.listen(port, host), 'listening')
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    // A machine without IPv6 has nobody on that address either.
    if (code !== 'EADDRINUSE' && host !== '::1') throw error
    return code !== 'EADDRINUSE'
  }
  return true
}

/**
 * Listens to this machine alone, on both addresses that a browser may take `localhost` for. Unless a port was asked for,
 * any will do when the usual one is taken.
 */
export async function listen(http: HttpServer, port: number | undefined): Promise<number> {
  if (await take(http, port ?? USUAL_PORT, '127.0.0.1')) {
    const taken = (http.address() as AddressInfo).port
    if (
      await take(
        createServer((socket) => http.emit('connection', socket)),
        taken,
        '::1',
      )
    )
      return taken
    await once(http.close(), 'close')
  }
  return port ? fail(`port ${port} is in use. Choose another with --port.`) : listen(http, 0)
}
