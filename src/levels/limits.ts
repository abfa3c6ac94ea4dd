/** All far above any real map, and low enough that one within them loads in a heap of 512 MB. docs/levels.md lists them. */
export const LIMITS = {
  fileBytes: 64 * 1024 * 1024,
  files: 4096,
  nesting: 64,
  /** In all of a map's layers together, once unpacked. */
  tiles: 32 * 1024 * 1024,
  shapes: 1_000_000,
  /** Of the finished level. Each costs 72 bytes. */
  corners: 4_000_000,
} as const
