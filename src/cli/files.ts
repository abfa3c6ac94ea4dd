import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname, resolve } from 'node:path'
import type { CheckedLevel } from '../../components/level.js'
import { fail } from '../../systems/checks.js'
import { readLevel } from '../tiled/index.js'
import { LIMITS } from '../tiled/limits.js'

const MAX_FILE_BYTES = 500 * 2 ** 20

function reasonOf(error: unknown): string {
  const reasons: Record<string, string> = {
    ENOENT: 'there is no such file or folder',
    EACCES: 'permission is denied',
    EISDIR: 'it is a folder',
    ENOSPC: 'the disk is full',
  }
  return reasons[(error as NodeJS.ErrnoException).code ?? ''] ?? (error as Error).message
}

function readWithin(path: string, maxBytes: number): Buffer {
  try {
    const status = statSync(path)
    if (!status.isFile()) fail('it is not a file')
    if (status.size > maxBytes) fail(`it is larger than ${maxBytes / 2 ** 20} MiB, which is the limit`)
    return readFileSync(path)
  } catch (error) {
    fail(reasonOf(error))
  }
}

/** Puts a file's name in front of any error about it. */
export function about<Result>(path: string, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    fail(`${path}: ${(error as Error).message}`)
  }
}

export function readInput(path: string): Buffer {
  return about(path, () => readWithin(path, MAX_FILE_BYTES))
}

export function readLevelFile(path: string, solid?: readonly string[]): CheckedLevel {
  return readLevel(path, { solid, read: (file) => readWithin(file, LIMITS.fileBytes) })
}

/** Fails now, rather than after a long run, if a file could not be written. */
export function checkWritable(path: string | undefined): void {
  try {
    if (path === undefined) return
    accessSync(dirname(resolve(path)), constants.W_OK)
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) fail('it is a folder')
  } catch (error) {
    fail(`${path} cannot be written: ${reasonOf(error)}.`)
  }
}

/** The file is either whole or as it was, whenever the process ends. */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  // A link is followed, and a device or a pipe is written to, since renaming would replace them.
  const exists = existsSync(path)
  if (exists && !statSync(path).isFile()) return writeFileSync(path, content)
  const target = exists ? realpathSync(path) : path
  const temporary = `${target}.${process.pid}.tmp`
  try {
    const file = openSync(temporary, 'w')
    writeFileSync(file, content)
    fsyncSync(file)
    closeSync(file)
    renameSync(temporary, target)
  } catch (error) {
    rmSync(temporary, { force: true })
    fail(`${path} cannot be written: ${reasonOf(error)}.`)
  }
}
