import { execFileSync } from 'node:child_process'

/** Milliseconds on a clock that all processes of a machine share. */
export const now = () => Number(process.hrtime.bigint()) / 1e6

export function percentile(values: number[], share: number) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1]!
}

export const median = (values: number[]) => percentile(values, 0.5)

export const residentMb = (pid: number) => (Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)])) * 1024) / 1e6

export const whole = (value: number) => Math.round(value).toLocaleString('en')

/** Prints a figure beside its aim. A miss makes the command fail. */
export function report(figure: string, aim: string, reached: boolean) {
  console.log(`${reached ? 'ok   ' : 'SHORT'} ${figure} (aim: ${aim})`)
  if (!reached) process.exitCode = 1
}
