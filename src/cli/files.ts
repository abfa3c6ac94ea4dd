import {
  accessSync,
  constants,
  existsSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { basename, dirname, join, resolve } from 'node:path'
import { fail } from '../../systems/checks.js'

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

export function readWithin(path: string, maxBytes: number): Buffer {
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

/** Whether a path is a device or a pipe, which can be written to but not replaced. */
export function isStream(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isFile() === false
}

/** Runs work that writes a file, and turns any failure into one plain message. */
export function writing<Result>(path: string, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    fail(`${path} cannot be written: ${reasonOf(error)}.`)
  }
}

/** The same for every path that leads to one file, whether that exists yet or not. */
function identify(path: string): string {
  const status = statSync(path, { throwIfNoEntry: false })
  return status ? `${status.dev}:${status.ino}` : join(realpathSync(dirname(resolve(path))), basename(path))
}

/** Fails now, rather than after a long run, if a file could not be written or two flags would write the same one. */
export function checkOutputs(paths: Readonly<Record<string, string | undefined>>): void {
  const flags = new Map<string, string>()
  for (const [flag, path] of Object.entries(paths)) {
    if (path === undefined) continue
    writing(path, () => {
      if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) fail('it is a folder')
      accessSync(isStream(path) ? path : dirname(resolve(path)), constants.W_OK)
    })
    const other = flags.get(identify(path))
    if (other && !isStream(path)) fail(`${other} and ${flag} would both write ${path}. Give each a file of its own.`)
    flags.set(identify(path), flag)
  }
}

/** The file is either whole or as it was, whenever the process ends. */
export function writeAtomically(path: string, content: string | Uint8Array): void {
  if (isStream(path)) return writing(path, () => writeFileSync(path, content))
  // A link is followed, since renaming would replace it.
  const target = existsSync(path) ? realpathSync(path) : path
  const temporary = `${target}.${process.pid}.tmp`
  writing(path, () => {
    try {
      writeFileSync(temporary, content, { flush: true })
      renameSync(temporary, target)
    } finally {
      rmSync(temporary, { force: true })
    }
  })
}
