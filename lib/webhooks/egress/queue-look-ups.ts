import { LOOK_UPS_AT_ONCE, lookUpError, startLookUpProcess, type LookUpProcess, type Question } from './look-up-process'

const HANGING_MS = 200
const MOST_PROCESSES = 4

/** Asks the operating system for a name's addresses. However many look-ups hang, a new one gets a thread. */
export function createLookUpQueue() {
  /** Only the newest is asked. */
  let processes: LookUpProcess[] = []
  const waiting: Question[] = []
  let timer: NodeJS.Timeout | undefined

  function chooseProcess() {
    const newest = processes.at(-1)
    if (newest && !newest.hasEnded()) {
      if (newest.countOpen() < LOOK_UPS_AT_ONCE) return newest
      if (newest.countOlderThan(HANGING_MS) < LOOK_UPS_AT_ONCE / 2) return null
    }
    // Its names may have had only a second, so they are not to blame.
    if (processes.length === MOST_PROCESSES) processes.shift()!.end(lookUpError('ERESOLVERDOWN'))
    processes.push(startLookUpProcess(advance))
    return processes.at(-1)!
  }

  function advance() {
    for (const older of processes.slice(0, -1)) if (!older.countOpen()) older.end(lookUpError('ERESOLVERDOWN'))
    processes = processes.filter((each) => !each.hasEnded())
    try {
      // The newest first: a flood of hanging names then delays only itself.
      for (let free; waiting.length && (free = chooseProcess());) free.ask(waiting.pop()!)
    } catch (cause) {
      for (const question of waiting.splice(0)) question.reject(lookUpError('ERESOLVERDOWN', cause))
    }
    if (waiting.length) timer ??= setTimeout(() => ((timer = undefined), advance()), HANGING_MS / 4).unref()
  }

  return {
    lookUp: (name: string, family: Question['family']) =>
      new Promise<string[]>((resolve, reject) => {
        waiting.push({ name, family, resolve, reject })
        advance()
      }),
    close() {
      const closed = lookUpError('ERESOLVERDOWN')
      for (const question of waiting.splice(0)) question.reject(closed)
      for (const each of processes.splice(0)) each.end(closed)
    },
  }
}

export type LookUp = ReturnType<typeof createLookUpQueue>['lookUp']
