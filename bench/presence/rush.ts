import { report } from '../figures'
import { inParallel } from '../in-parallel'
import { eventFor, idsOf, withRig } from '../start-rig'
import { costOf, describeCpu, newPerson, openSchools, type Cost } from './open-schools'

const LESSONS = Number(process.env.BENCH_ROWS ?? 20_000)
/** Two people join, and the lesson starts. */
const EVENTS_OF_A_START = 3
const EVENTS_IN_A_BATCH = 1000
const BATCHES_AT_ONCE = 4

/** Every lesson starts in the same second, against as many events published in batches. Both are timed to the last arrival. */
export const benchRush = () =>
  withRig('postgres', async (rig) => {
    const partners = idsOf(await rig.addPartners(100))
    const schools = await openSchools(rig.service, partners)
    const untilArrived = (events: number, send: () => Promise<unknown>) =>
      costOf(events, [rig.service.child.pid!, rig.postgres!.pid()], () => send().then(() => rig.sink.take(events)))
    let started = 0

    function start(lessons: number) {
      const at = Date.now()
      const reports = Array.from({ length: lessons }, () =>
        schools.reportOf(started++, [newPerson('teacher'), newPerson()], at),
      )
      return untilArrived(lessons * EVENTS_OF_A_START, () => schools.sendInBatches(reports, BATCHES_AT_ONCE))
    }
    function publish(lessons: number) {
      const events = Array.from({ length: lessons * EVENTS_OF_A_START }, (_, number) =>
        eventFor(partners[number % partners.length]!, number),
      )
      const sendBatch = () => schools.platform.events.createBatch(events.splice(0, EVENTS_IN_A_BATCH))
      const batches = Math.ceil(events.length / EVENTS_IN_A_BATCH)
      return untilArrived(events.length, () => inParallel(batches, sendBatch, BATCHES_AT_ONCE))
    }

    // Warms both ways, and opens the connections.
    await publish(1000)
    await start(1000)
    const [published, reported] = [await publish(LESSONS), await start(LESSONS)]
    schools.close()

    const seconds = ({ wall }: Cost) => `${((wall * LESSONS * EVENTS_OF_A_START) / 1e6).toFixed(1)} s`
    console.log(`published: ${seconds(published)}; for each event, ${describeCpu(published)}`)
    console.log(`reported: ${seconds(reported)}; for each event, ${describeCpu(reported)}`)
    const times = reported.wall / published.wall
    report(`${LESSONS.toLocaleString('en')} starts take ${times.toFixed(2)} times as long`, 'within twice', times <= 2)
  })
