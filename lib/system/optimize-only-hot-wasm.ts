import { setFlagsFromString } from 'node:v8'

/**
 * By default V8 optimizes hundreds of functions of PGlite and of Prisma's query compiler that a start has merely passed
 * through, which takes more CPU than the start itself. With this budget, which is roughly in bytes of code run, a
 * function must first have worked for tens of milliseconds. It holds for what any thread loads afterwards.
 */
export const optimizeOnlyHotWasm = () => setFlagsFromString('--wasm-tiering-budget=200000000')
