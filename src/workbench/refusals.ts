/** The key whose dropping would have let a save load, if that is what an error is about. */
export function droppableKeyOf(error: unknown): string | undefined {
  return ((error as Error | undefined)?.cause as { drop?: string } | undefined)?.drop
}

/** Tries something again and again, dropping one more of the things that it is refused for each time. */
export function droppingWhatIsRefused(action: (drop: readonly string[]) => void, drop: readonly string[] = []): void {
  try {
    action(drop)
  } catch (error) {
    const key = droppableKeyOf(error)
    if (key === undefined || drop.includes(key)) throw error
    droppingWhatIsRefused(action, [...drop, key])
  }
}
