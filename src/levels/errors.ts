import { ProwlError } from '../../systems/checks.js'
import type { LevelChoice } from './choice.js'

/** Thrown through a reader to ask for a file that has to be waited for. */
export class Waiting extends Error {
  constructor(readonly arrival: Promise<unknown>) {
    super('A file is still on its way.')
  }
}

/** Refuses what an option asks for, and says as data what it could be instead. */
export function failWithChoice(message: string, choice: LevelChoice | undefined): never {
  throw new ProwlError(message, choice && { cause: choice })
}

/** The cause of an error that restates another. A choice is handed on, so that callers need not search a chain for it. */
export function causeFrom(error: unknown): unknown {
  const inner = error instanceof ProwlError ? (error.cause as Partial<LevelChoice> | undefined) : undefined
  return inner?.choices ? inner : error
}

/** An error in a file, with the innermost parsed object that it concerns. From that, its line can be found. */
export class FileError extends ProwlError {
  constructor(
    message: string,
    cause: unknown,
    readonly node: object | undefined,
  ) {
    super(message, { cause: causeFrom(cause) })
  }
}

/** Runs some work, and puts a place in front of any error that it throws. `node` is the part of a file that the work is on. */
export function within<Result>(place: string, work: () => Result, node?: object): Result {
  try {
    return work()
  } catch (cause) {
    if (cause instanceof Waiting) throw cause
    const inner = cause instanceof FileError ? cause.node : undefined
    const [message] = (cause as Error).message.split('\n')
    // A label that is used for warnings too may start with the places round it.
    const isPlaced = place === '' || message.startsWith(`${place}, `)
    throw new FileError(isPlaced ? message : `${place}: ${message}`, cause, inner ?? node)
  }
}
