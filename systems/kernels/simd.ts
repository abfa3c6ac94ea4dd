import { fail } from '../checks.js'
import { WASM_HEX } from './wasm-bytes.js'
import { Workspace } from './workspace.js'

/** The little of the WebAssembly API that is used here. Its own types come with the DOM's. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object
  Memory: new (limits: { initial: number; maximum: number }) => { buffer: ArrayBuffer }
  Instance: new (module: object, imports: object) => { exports: unknown }
}

const PAGE_BYTES = 0x10000

/** Throws where WebAssembly SIMD is missing or forbidden. */
function compileKernels(): object {
  // A digit's value is its code's low four bits, and nine more for a letter.
  const digit = (at: number): number => (WASM_HEX.charCodeAt(at) & 15) + 9 * (WASM_HEX.charCodeAt(at) >> 6)
  const bytes = new Uint8Array(WASM_HEX.length / 2)
  for (let index = 0; index < bytes.length; index++) bytes[index] = digit(2 * index) * 16 + digit(2 * index + 1)
  return new WebAssembly.Module(bytes)
}

/** The kernels on a new memory of at least some bytes. Throws if the engine has no room for it. */
function startKernels(module: object, bytes: number): { simd: unknown; buffer: ArrayBuffer } {
  const pages = Math.ceil(bytes / PAGE_BYTES)
  // Growing a memory would detach its buffer, and after one detach V8 checks every typed array access in the process.
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages })
  return { simd: new WebAssembly.Instance(module, { env: { memory } }).exports, buffer: memory.buffer }
}

export type KernelChoice = 'auto' | 'simd' | 'js'

/** What a workspace starts its kernels with. Where they cannot be had, `'auto'` does without and `'simd'` is an error. */
export function launcherFor(choice: KernelChoice): Workspace['launch'] {
  function attempt<Outcome>(action: () => Outcome): Outcome | undefined {
    try {
      return action()
    } catch (cause) {
      if (choice !== 'simd') return undefined
      fail(`kernels is 'simd', but WebAssembly SIMD is not available here (${String(cause)}). Use 'auto' or 'js'.`)
    }
  }
  const module = choice === 'js' ? undefined : attempt(compileKernels)
  return module && ((bytes) => attempt(() => startKernels(module, bytes)))
}
