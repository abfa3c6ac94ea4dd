/** A file, with its path from whichever folder was dropped. */
export interface Dropped {
  readonly path: string
  readonly file: File
}

const MOST_FILES = 20_000

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader()
  const children: FileSystemEntry[] = []
  // A reader gives a folder's entries a batch at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))
    if (batch.length === 0) return children
    children.push(...batch)
  }
}

export function looseFiles(files: Iterable<File>): Dropped[] {
  return [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file }))
}

/** All that was dropped, with folders opened. It has to be called during the event. */
export async function droppedFiles(transfer: DataTransfer): Promise<Dropped[]> {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? [])
  if (!entries.some(({ isDirectory }) => isDirectory)) return looseFiles(transfer.files)
  const found: Dropped[] = []
  for (const entry of entries) {
    if (entry.name.startsWith('.') || entry.name === 'node_modules' || found.length >= MOST_FILES) continue
    if (entry.isDirectory) entries.push(...(await childrenOf(entry as FileSystemDirectoryEntry)))
    else
      found.push({
        path: entry.fullPath.slice(1),
        file: await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
      })
  }
  return found
}

/** The file with a path, or else the latest with its name, since loose files have no folders. */
export function findDropped(files: readonly Dropped[], path: string): File | undefined {
  const name = path.slice(path.lastIndexOf('/') + 1).toLowerCase()
  return (files.find((other) => other.path === path) ?? files.find(({ file }) => file.name.toLowerCase() === name))
    ?.file
}
