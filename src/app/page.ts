/** An element that index.html is known to have. */
export function part<Type extends HTMLElement = HTMLElement>(id: string): Type {
  return document.getElementById(id) as Type
}

export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text
}

/** Shows a message over the picture, or with none hides it. */
export function tell(message = '', isError = false): void {
  setText(part('notice-text'), message)
  part('notice').hidden = message === ''
  part('notice').classList.toggle('error', isError)
}

/** Runs what the user asked for. If it is refused, they are told why and everything stays as it was. */
export async function attempt(action: () => void | Promise<void>): Promise<void> {
  try {
    await action()
  } catch (error) {
    tell((error as Error).message, true)
  }
}

export function on(id: string, type: string, action: () => void | Promise<void>): void {
  part(id).addEventListener(type, () => void attempt(action))
}

export function download(name: string, content: string | Uint8Array): void {
  const link = document.createElement('a')
  link.href = URL.createObjectURL(new Blob([content as BlobPart]))
  link.download = name
  link.click()
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000)
}
