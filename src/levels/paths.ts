/* Paths as map files write them, which need no file system. Backslashes count as slashes. */

function isAbsolute(path: string): boolean {
  return /^(\/|[A-Za-z][A-Za-z0-9+.-]*:)/.test(path)
}

/** Resolves a path that a file gives, against that file. */
export function resolvePath(file: string, reference: string): string {
  const [base, wanted] = [file, reference].map((path) => path.replaceAll('\\', '/'))
  const parts = isAbsolute(wanted) ? [] : base.split('/').slice(0, -1)
  for (const part of wanted.split('/')) {
    if (part === '..' && parts.length > 0 && !['..', '.', ''].includes(parts[parts.length - 1])) parts.pop()
    else if (part !== '.') parts.push(part)
  }
  return parts.join('/')
}

/** A path that one file gives, as the map would have to give it. */
export function rebasePath(reference: string, file: string, map: string): string {
  if (reference === '' || file === map || isAbsolute(reference)) return reference
  const target = resolvePath('', resolvePath(file, reference)).split('/')
  const folder = resolvePath('', map).split('/').slice(0, -1)
  let shared = 0
  while (shared < folder.length && folder[shared] === target[shared]) shared++
  return [...folder.slice(shared).map(() => '..'), ...target.slice(shared)].join('/')
}
