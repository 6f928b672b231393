import { readdirSync, readFileSync } from 'node:fs'

/** Linux counts CPU time in hundredths of a second. */
const TICK_MS = 10

/** The CPU time of a process and all of its descendants, those that have ended too. 0 once it is gone. */
export function cpuMs(pid: number): number {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8')
    // After its name: utime, stime, cutime and cstime.
    const ticks = stat
      .slice(stat.lastIndexOf(')') + 2)
      .split(' ')
      .slice(11, 15)
    const children = readdirSync(`/proc/${pid}/task`)
      .flatMap((task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').split(' '))
      .filter(Boolean)
    const parts = [...ticks.map((count) => Number(count) * TICK_MS), ...children.map((child) => cpuMs(Number(child)))]
    return parts.reduce((sum, part) => sum + part)
  } catch {
    return 0
  }
}
