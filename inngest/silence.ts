import { db } from '@/lib/system/database'
import { perProcess } from '@/lib/system/runtime'

/** All steps share the one row, so each instance writes it only this often. */
const NOTE_EVERY_MS = 2000

const lastNote = perProcess('inngest step noted', () => ({ at: -Infinity }))

/** Says that Inngest has given us a step, which ends a silence for every instance. */
export async function noteStep() {
  if (performance.now() - lastNote().at < NOTE_EVERY_MS) return
  lastNote().at = performance.now()
  await db().$executeRaw`
    INSERT INTO inngest_activity (id, stepped_at) VALUES (true, now())
    ON CONFLICT (id) DO UPDATE SET stepped_at = now(), silent_since = NULL`
}

/** For when a wake has waited this long. If no instance has had a step either, Inngest is silent, and not just busy. */
export const suspectSilence = (waitedMs: number) => db().$executeRaw`
  INSERT INTO inngest_activity AS activity (id, silent_since) VALUES (true, now())
  ON CONFLICT (id) DO UPDATE SET silent_since = now()
  WHERE activity.silent_since IS NULL AND activity.stepped_at < now() - ${waitedMs} * interval '1 ms'`

export const isSilent = async () => Boolean((await db().inngestActivity.findFirst())?.silentSince)
