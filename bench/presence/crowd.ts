import type { Person } from '@/sdk/node/src'
import { median, report, whole } from '../figures'
import { withRig } from '../start-rig'
import { costOf, describeCpu, medianCost, newPerson, openSchools, type Cost } from './open-schools'

const PASSED_THROUGH = 10_000
const AT_A_TIME = 500
const REPORTS = 300
const ROUNDS = 5

/** Reports for a lesson that a crowd has passed through in the last minutes, against the same for a plain one. */
export const benchCrowd = () =>
  withRig('postgres', async (rig) => {
    const schools = await openSchools(rig.service, [(await rig.service.addPartner()).id])
    const teacher = newPerson('teacher')
    const start = Date.now() - 5 * 3_600_000
    let lessons = 0

    function openLesson() {
      const lesson = lessons++
      let [pupil, at] = [newPerson(), start]
      const reportOf = (people: Person[]) => schools.reportOf(lesson, [teacher, ...people], (at += 1000))
      return { reportOf, same: () => reportOf([pupil]), newcomer: () => reportOf([(pupil = newPerson())]) }
    }

    const crowded = openLesson()
    for (let passed = 0; passed < PASSED_THROUGH; passed += AT_A_TIME) {
      await schools.sendSingly([crowded.reportOf(Array.from({ length: AT_A_TIME }, () => newPerson()))])
    }
    await schools.sendSingly([crowded.same()])

    const pids = [rig.service.child.pid!, rig.postgres!.pid()] as [number, number]
    const cpuOf = ({ service, database }: Cost) => service + database
    for (const [kind, what] of [
      ['same', 'that changes nothing'],
      ['newcomer', 'in which one leaves and another joins'],
    ] as const) {
      const [plain, passed]: [Cost[], Cost[]] = [[], []]
      for (let round = 0; round < ROUNDS; round++) {
        // A plain lesson stays plain: it takes four of these reports, and then the next one does.
        const few = Array.from({ length: REPORTS / 4 }, openLesson)
        await schools.sendInBatches(few.map((lesson) => lesson.same()))
        const toPlain = few.flatMap((lesson) => Array.from({ length: 4 }, lesson[kind]))
        const toCrowded = Array.from({ length: REPORTS }, crowded[kind])
        plain.push(await costOf(REPORTS, pids, () => schools.sendSingly(toPlain, 1)))
        passed.push(await costOf(REPORTS, pids, () => schools.sendSingly(toCrowded, 1)))
      }
      console.log(`a plain lesson: ${describeCpu(medianCost(plain))}`)
      console.log(`after ${whole(PASSED_THROUGH)} people: ${describeCpu(medianCost(passed))}`)
      const times = median(passed.map((cost, round) => cpuOf(cost) / cpuOf(plain[round]!)))
      report(`a report ${what} takes ${times.toFixed(2)} times the CPU`, 'at most 1.5 times', times <= 1.5)
    }
    schools.close()
  })
