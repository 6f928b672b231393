import { inParts } from './in-parts'

type Part = () => Promise<boolean>

/**
 * Works off several tasks, a part of each in turn, so that neither a large one nor a failing one holds up another.
 * `find` is asked again for every round, so a task that comes meanwhile joins in. The first failure is thrown at the end.
 */
export async function roundRobin(find: () => Promise<string[]>, partOf: (id: string) => Part, signal: AbortSignal) {
  const begun = new Map<string, Part>()
  const failures = new Map<string, unknown>()
  let round: string[] = []
  await inParts(async () => {
    if (!round.length) round = (await find()).filter((id) => !failures.has(id))
    const id = round.shift()
    if (id === undefined) return false
    const part = begun.get(id) ?? partOf(id)
    if (await part().catch((error: unknown) => void failures.set(id, error))) begun.set(id, part)
    else begun.delete(id)
    return true
  }, signal)
  if (failures.size) throw [...failures.values()][0]
}
