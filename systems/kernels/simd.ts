import { fail } from '../checks.js'
import { WASM_TEXT } from './wasm-bytes.js'
import { Workspace } from './workspace.js'

/** The little of the WebAssembly API that is used here. Its own types come with the DOM's. */
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object
  Memory: new (limits: { initial: number; maximum: number }) => { buffer: ArrayBuffer }
  Instance: new (module: object, imports: object) => { exports: unknown }
}

const PAGE_BYTES = 0x10000

const DIGITS = 92
/** All worlds share one module. */
const COMPILED = /* @__PURE__ */ new WeakMap<object, object>()

/**
 * Each byte is one character from the space on, and a high one has `|` or `}` before that. Bytes are shifted by 3, so
 * that the SIMD prefix is a low one. Unlike base64 this keeps to the bytes' own borders, and so gzips 3 kB smaller.
 */
function readBytes(): Uint8Array {
  const bytes: number[] = []
  for (let at = 0, high = 0; at < WASM_TEXT.length; at++) {
    const digit = WASM_TEXT.charCodeAt(at) - 32
    if (digit < DIGITS) bytes.push(high + digit - 3)
    high = digit < DIGITS ? 0 : (digit - DIGITS + 1) * DIGITS
  }
  return Uint8Array.from(bytes)
}

/** Throws where WebAssembly SIMD is missing or forbidden. */
function compileKernels(): object {
  const { Module } = WebAssembly
  if (!COMPILED.has(Module)) COMPILED.set(Module, new Module(readBytes()))
  return COMPILED.get(Module) as object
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
