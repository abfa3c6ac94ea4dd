import { Gunzip, Unzlib } from 'fflate'
import { Decompress } from 'fzstd'
import { checkInteger, checkList, checkOneOf, fail } from '../../../systems/checks.js'
import { within } from '../errors.js'
import { LIMITS } from '../limits.js'
import type { TiledChunk, TiledLayer } from './model.js'

/** Input is fed in small pieces, so that data which unpacks to far too much is caught early. */
const PIECE_BYTES = 256

/** Zstandard allocates the window that its header asks for, before unpacking anything. */
function checkZstdWindow(packed: Uint8Array): void {
  const singleSegment = packed[4] & 0x20
  const sizeBytes = 1 << (packed[4] >> 6)
  const sizeAt = 5 + [0, 1, 2, 4][packed[4] & 3]
  const window = singleSegment
    ? packed.subarray(sizeAt, sizeAt + sizeBytes).reduceRight((size, byte) => size * 256 + byte, 0)
    : 2 ** (10 + (packed[5] >> 3))
  if (window > LIMITS.tiles * 4) fail(`it unpacks to more than the limit of ${LIMITS.tiles} tiles.`)
}

function unpack(packed: Uint8Array, compression: string, size: number): Uint8Array {
  const bytes = new Uint8Array(size)
  let filled = 0
  const collect = (piece: Uint8Array): void => {
    if (filled + piece.length > size) fail(`it unpacks to more than its ${size / 4} tiles.`)
    bytes.set(piece, filled)
    filled += piece.length
  }
  if (compression === 'zstd') checkZstdWindow(packed)
  const stream =
    compression === 'zstd'
      ? new Decompress(collect)
      : compression === 'gzip'
        ? new Gunzip(collect)
        : new Unzlib(collect)
  const step = Math.max(PIECE_BYTES, Math.min(size >> 8, 16_384))
  for (let at = 0; at < packed.length; at += step)
    stream.push(packed.subarray(at, at + step), at + step >= packed.length)
  return bytes.subarray(0, filled)
}

function fromBase64(text: string, compression: string | undefined, count: number): ArrayLike<number> {
  const binary = within('its data is not base64', () => atob(text.trim()))
  const packed = new Uint8Array(binary.length)
  for (let index = 0; index < binary.length; index++) packed[index] = binary.charCodeAt(index)
  const bytes = compression
    ? within(`its ${compression} data`, () =>
        unpack(packed, checkOneOf('compression', compression, ['gzip', 'zlib', 'zstd']), count * 4),
      )
    : packed
  if (bytes.length % 4 !== 0) fail('its data ends in the middle of a tile.')
  return new Uint32Array(bytes.buffer, 0, bytes.length / 4)
}

/** Packed as they are read, because a list of millions of strings would fill the heap. */
function pack(listed: Iterable<unknown>, count: number): ArrayLike<number> {
  const tiles = new Uint32Array(count)
  let length = 0
  for (const tile of listed) tiles[length++] = checkInteger('a tile', tile, 0, 2 ** 32 - 1)
  return length === count ? tiles : { length }
}

function* splitCsv(text: string): Iterable<unknown> {
  for (const [tile] of text.matchAll(/[^\s,]+/g)) yield /^\d+$/.test(tile) ? Number(tile) : tile
}

/** A layer's or a chunk's tile numbers, row by row, with their flip bits. */
export function decodeTiles(layer: TiledLayer, { data = [] }: TiledChunk, count: number): ArrayLike<number> {
  const isBase64 =
    typeof data === 'string' && checkOneOf('encoding', layer.encoding ?? 'base64', ['csv', 'base64']) === 'base64'
  const tiles = isBase64
    ? fromBase64(data, layer.compression, count)
    : pack(typeof data === 'string' ? splitCsv(data) : checkList('data', data), count)
  if (tiles.length !== count) fail(`it has ${tiles.length} tiles, but its size calls for ${count}.`)
  return tiles
}
