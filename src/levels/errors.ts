import { ProwlError } from '../../systems/checks.js'

/** Thrown through a reader to ask for a file that has to be waited for. */
export class Waiting extends Error {
  constructor(readonly arrival: Promise<unknown>) {
    super('A file is still on its way.')
  }
}

/** An error in a file, with the innermost parsed object that it concerns. From that, its line can be found. */
export class FileError extends ProwlError {
  constructor(
    message: string,
    cause: unknown,
    readonly node: object | undefined,
  ) {
    super(message, { cause })
  }
}

/** Runs some work, and puts a place in front of any error that it throws. `node` is the part of a file that the work is on. */
export function within<Result>(place: string, work: () => Result, node?: object): Result {
  try {
    return work()
  } catch (cause) {
    if (cause instanceof Waiting) throw cause
    const inner = cause instanceof FileError ? cause.node : undefined
    throw new FileError(`${place}${place && ': '}${(cause as Error).message.split('\n')[0]}`, cause, inner ?? node)
  }
}
