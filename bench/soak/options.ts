import { hash } from 'node:crypto'
import { parseArgs } from 'node:util'

const FEWEST_EVENTS = 20_000

const { values } = parseArgs({
  options: {
    events: { type: 'string', default: '1000000' },
    seed: { type: 'string', default: '1' },
    rate: { type: 'string', default: '2300' },
  },
})

export const SEED = values.seed
export const EVENTS = Number(values.events)
export const LESSONS = Math.round(EVENTS / 20)
const PER_SECOND = Number(values.rate)
/** The load comes in slices, of which at most one begins each second. */
export const SLICES = Math.max(60, Math.ceil(EVENTS / PER_SECOND))
export const RETENTION_SECONDS = Math.min(45, SLICES / 2)

if (!Number.isInteger(EVENTS) || EVENTS < FEWEST_EVENTS || !(PER_SECOND > 0)) {
  console.error(
    `Usage: npm run soak -- [--events N] [--seed S] [--rate PER_SECOND], where N is a whole number, ${FEWEST_EVENTS} or more`,
  )
  process.exit(2)
}

/** A whole number below `limit`. It depends on the seed and the question alone, and not on when that is asked. */
export const draw = (question: string, limit: number) =>
  parseInt(hash('sha1', `${SEED} ${question}`).slice(0, 8), 16) % limit

export const pick = <Item>(question: string, items: readonly Item[]) => items[draw(question, items.length)]!
