import { readFileSync } from 'node:fs'
import type { Service } from '../support/service'

/** Past this heap the service dies, which fails the test. */
export const HEAP_CAP = { NODE_OPTIONS: '--max-old-space-size=256' }

/** The most memory that the process has ever held, buffers and all. */
export const peakMegabytes = ({ child }: Service) =>
  Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${child.pid}/status`, 'utf8'))![1]) / 1024
