/** Makes text safe inside HTML or SVG, in an attribute too. */
export function escapeMarkup(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`)
}

/** Told apart with every common kind of colour blindness, on light and on dark. */
export const PALETTE = [
  '#56b4e9',
  '#e69f00',
  '#2fbf8f',
  '#e8709f',
  '#d9cf3a',
  '#9a8cf0',
  '#e2703a',
  '#8fa3b8',
  '#4fd6d0',
  '#c9a27a',
  '#a6d854',
  '#f2a6a0',
] as const
