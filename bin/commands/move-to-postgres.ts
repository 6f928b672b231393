import { embeddedFolder } from '@/lib/system/embedded/start-embedded-database'
import { inLongTransaction } from '@/lib/system/long-transaction'
import type { GivenSettings } from '@/lib/system/settings'
import { StartupError } from '@/lib/system/startup-error'
import { fillDatabase } from '@/lib/system/archive/fill-database'
import { readDatabase } from '@/lib/system/archive/read-database'
import { root } from '../package-root'
import { secretKeyPlace } from './find-secret-key'
import { withPool, withSnapshot } from './with-pool'

export async function moveToPostgres(given: GivenSettings) {
  const { dataDir, databaseUrl } = given
  if (!databaseUrl)
    throw new StartupError('Set DATABASE_URL to the empty PostgreSQL database that is to take the data.')
  const count = await withPool(given, (target) =>
    withSnapshot(
      { dataDir },
      (source) =>
        readDatabase(source, (archive) =>
          inLongTransaction(target, 'READ WRITE', (client) => fillDatabase(client, root, archive)),
        ),
      { besideService: false },
    ),
  )
  console.log(`Copied ${count} rows. From now on, start the service with this DATABASE_URL.`)
  console.log(`Keep ${secretKeyPlace(given)} as it is. Once all is well, delete ${embeddedFolder(dataDir)}.`)
}
