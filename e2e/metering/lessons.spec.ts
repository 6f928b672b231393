import { addCookies, click } from '../people/with-mail'
import { auditInBothLanguages, auditPage, expect, test } from '../support/browser'
import { ANNA, BOTH, eventsOf, MASHA, reporter } from '../support/lessons'
import { operatorCookie } from '../support/sign-in'

const START = Date.UTC(2020, 0, 13, 9)

test.use({ timezoneId: 'Europe/Moscow' })

test('a school with no lessons is told so, and that it is unmetered', async ({ portal }) => {
  await portal.goto('/lessons')
  await expect(portal.getByText('No lessons yet')).toBeVisible()
  await expect(portal.getByText('Unmetered')).toBeVisible()
  await auditInBothLanguages(portal, '/lessons', 'lessons-empty')
})

test('a school finds a lesson, and reads why it came to 45 minutes', async ({ portal, service, partner }) => {
  test.slow()
  await service.platform.put(`/platform/partners/${partner.id}/balance`, { seconds: 6000 })
  const report = reporter(service.platform, partner.id, 'lesson-81', START)
  const prankster = { id: 'u-3', role: 'guest', name: '<img src=x onerror=alert(1)> with a very long name indeed' }
  for (let second = 0; second < 2400; second += 240) await report(second, second === 480 ? [...BOTH, prankster] : BOTH)
  await report(2400, [ANNA])
  await report(2520, [])
  await report(2580, [MASHA, ANNA], { mode: 'board' })
  await report(2850, [])
  await report(3150, [])
  const live = reporter(service.platform, partner.id, 'c0ffee00-'.repeat(8), START + 86_400_000)
  await live(0, BOTH, { external_id: null })

  await portal.goto('/lessons')
  await expect(portal.getByText('55 minutes')).toBeVisible()
  await expect(portal.getByText('Under an hour')).toBeVisible()
  await live(120, BOTH, { external_id: null })
  await expect(portal.getByRole('row', { name: /c0ffee00.*Counting.* 2$/ })).toBeVisible()

  await portal.getByRole('searchbox').fill('geometry')
  await expect(portal.getByText('Nothing matches')).toBeVisible()
  await portal.getByRole('searchbox').fill(' ALGEBRA ')
  await expect(portal).toHaveURL(/q=.*ALGEBRA/)
  await expect(portal.getByRole('row')).toHaveCount(2)
  await portal.getByRole('link', { name: /algebra-9/ }).click()

  await expect(portal.getByRole('heading', { name: 'Why 45 minutes?' })).toBeVisible()
  await expect(portal.getByText(/in for 44 min 30 s\. That is rounded up.* Another 3 min did not count/)).toBeVisible()
  await expect(portal.getByRole('list', { name: 'Timeline' }).getByRole('listitem')).toHaveText([
    /Counted.*44 min 30 s/,
    /Анна.*46 min 30 s/,
    /Маша.*44 min 30 s/,
    /<img src=x.*4 min/,
  ])
  await expect(portal.getByRole('table', { name: 'Stretches' }).getByRole('row')).toHaveText([
    /Time/,
    /12:00:00.*2 people · With video.*8 min/,
    /12:08:00.*3 people.*4 min/,
    /12:12:00.*2 people.*28 min/,
    /12:40:00.*One person.*2 min/,
    /12:42:00.*Nobody in.*1 min/,
    /12:43:00.*Board only.*4 min 30 s/,
  ])
  const session = portal.url()
  await portal.getByRole('main').getByRole('link', { name: 'Deliveries' }).click()
  await expect(portal).toHaveURL(/\/deliveries\?q=lesson-81/)

  await auditInBothLanguages(portal, session, 'lesson-session')
  await auditInBothLanguages(portal, '/lessons', 'lessons')
})

test('the operator sets a balance and tops it up, and a lost answer does not add twice', async ({
  page,
  service,
  partner,
}) => {
  await addCookies(page, service, await operatorCookie(service))
  await page.goto(`/admin/partners/${partner.id}`)
  const dialog = page.getByRole('dialog')
  const enter = async (minutes: string) => {
    await dialog.getByLabel('Minutes').fill(minutes)
    await dialog.getByLabel('Minutes').press('Enter')
  }
  await expect(page.getByText('Unmetered')).toBeVisible()
  await expect(page.getByRole('button', { name: 'Top up' })).toHaveCount(0)

  await click(page, 'Set balance')
  await enter('1,200')
  await expect(dialog.getByText('Enter a whole number')).toBeVisible()
  await dialog.getByLabel('Minutes').fill('0')
  await expect(dialog.getByText('will be sent balance.low, balance.exhausted')).toBeVisible()
  await auditPage(page, 'balance-set')
  await enter(' 1 200 ')
  await expect(page.getByText('1,200 minutes')).toBeVisible()

  await page.route('**/top-ups', (route) => route.fetch().then(() => route.abort()), { times: 1 })
  await click(page, 'Top up')
  await enter('90')
  await expect(dialog.getByRole('alert')).toBeVisible()
  await enter('90')
  await expect(dialog).toBeHidden()
  await expect(page.getByText('1,290 minutes')).toBeVisible()
  expect((await partner.api.get('/balance')).balance_minutes).toBe(1290)
  expect(await eventsOf(partner.api)).toEqual([])
})
