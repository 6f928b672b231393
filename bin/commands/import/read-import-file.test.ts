import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchFolder } from '@/e2e/support/run-command'
import { readWholeNumber } from './read-cells'
import { readImportFile } from './read-import-file'

const SECRET = 'old"secret,with;marks-1'
const [HOOK, CRM] = ['https://a.test/hook?a=1,2', 'https://a.test/crm']

function read(content: string | Uint8Array, name = 'schools.csv', encoding = 'utf-8') {
  const file = join(scratchFolder(), name)
  writeFileSync(file, content)
  return readImportFile(file, encoding)
}
const partnersOf = (...file: Parameters<typeof read>) => read(...file).partners.map(({ partner }) => partner)
const problemsOf = (content: string) =>
  read(content).partners.map(({ problems, placeOf }) => problems.map(({ field }) => `${placeOf(field)} ${field}`))

const quote = (cell: string) => (/[",;]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)
const table = (rows: string[][], delimiter = ',', end = '\n') =>
  rows.map((cells) => cells.map(quote).join(delimiter) + end).join('')

const header = ['id', 'name', 'balance_seconds', 'api_key', 'url', 'secret', 'event_types', 'paused']
const rows = [
  ['7', 'Лицей "Ёж", 2', '36000', 'key-1', HOOK, SECRET, '', 'false'],
  ['8', 'Empty', '', '', '', '', '', ''],
  ['7', '', '', 'key-1', CRM, SECRET, 'lesson.ended balance.low', 'true'],
]
const expected = [
  {
    id: '7',
    name: 'Лицей "Ёж", 2',
    balance_seconds: 36_000,
    api_keys: [{ key: 'key-1' }],
    endpoints: [
      { url: HOOK, secret: SECRET, event_types: null, paused: false },
      { url: CRM, secret: SECRET, event_types: ['lesson.ended', 'balance.low'], paused: true },
    ],
  },
  { id: '8', name: 'Empty', api_keys: [], endpoints: [] },
]
const respell = (spellings: Record<string, string>) => rows.map((cells) => cells.map((cell) => spellings[cell] ?? cell))

test.each([
  ['plain', table([header, ...rows])],
  ['with tabs and bare CRs', table([header, ...rows], '\t', '\r')],
  [
    'from a Russian spreadsheet',
    `\uFEFFsep=;\r\n${table(
      [
        ['Школы "Whiteboard", январь', '', ''],
        [],
        ['Partner ID', ' NAME ', 'Balance (seconds)', 'API Key', 'Webhook URL', 'Secret', 'Event types', 'Paused', ''],
        ['', '', ''],
        ...respell({ 36000: '36\u00A0000,00', false: 'ЛОЖЬ', true: 'ИСТИНА' }),
      ],
      ';',
      '\r\n',
    )}`,
  ],
  [
    'from psql',
    `${table([header, ...respell({ false: 'f', true: 't', 'lesson.ended balance.low': '{lesson.ended,balance.low}' })], '|')}(3 rows)\n`,
  ],
  ['with NULLs', table([header, ...rows.map((cells) => cells.map((cell, at) => cell || (at % 2 ? '\\N' : 'NULL')))])],
  ['two exports, one after the other', table([header, rows[0]!, header, ...rows.slice(1)])],
])('a table %s', (_name, content) => {
  expect(partnersOf(content)).toEqual(expected)
})

test('another encoding is read when it is named, and never guessed', () => {
  const bytes = Buffer.concat([Buffer.from('id;name\n1;'), Buffer.from('d8eaeeebe0', 'hex')])
  expect(() => read(bytes)).toThrow('--encoding windows-1251')
  expect(partnersOf(bytes, 'schools.csv', 'windows-1251')).toEqual([{ id: '1', name: 'Школа' }])
})

test('a number that may mean two things, or was rounded, is not read', () => {
  const unread = ['3,000', '3.600', '1.23E+07', '12.5', '-5']
  expect(unread.map(readWholeNumber)).toEqual(unread)
  expect(['3 600', '3600.0', '3,600.00', '3.600,00', '3600.000', '3,600E+03'].map(readWholeNumber)).toEqual(
    Array(6).fill(3600),
  )
  expect(readWholeNumber('1,234,567')).toBe(1_234_567)
})

test('a column that is not read is named, and one given twice is refused', () => {
  expect(read('id,partner_id,name,balance_minutes\n1,a,A,5').ignoredColumns).toEqual(['id', 'balance_minutes'])
  expect(() => read('id,name,secret,Secret\n')).toThrow('two columns "secret"')
})

test('a row that cannot be trusted keeps its whole partner out, and is named by its line', () => {
  const content = ['id,name,url', '', 'a,"Two', 'lines",u', 'b,B,u', 'b,Other,v', 'c,C,u', ',,v', 'd,Smith, John,u']
  expect(problemsOf(content.join('\r\n'))).toEqual([[], ['line 6 name'], ['line 8 id'], ['line 9 row']])
  expect(read(content.join('\r\n')).partners[0]!.placeOf('endpoints[0].url')).toBe('line 3')
})

test("JSON is the call's body or its list, with a database's numbers", () => {
  const partners = [{ id: 7, name: 'A', balance_seconds: '3600' }]
  const clean = [{ id: '7', name: 'A', balance_seconds: 3600 }]
  expect(partnersOf(JSON.stringify(partners), 'export')).toEqual(clean)
  const body = `\uFEFF${JSON.stringify({ last_event_id: '1842', partners })}`
  expect(partnersOf(body, 'schools.json')).toEqual(clean)
  expect(read(body, 'schools.json').lastEventId).toBe(1842)
})

test.each([
  ['schools.json', '[\n{"secret": hush-hush}]', 'line 2, column 12'],
  ['schools.json', '{"schools": ["hush-hush"]}', 'partners: is required'],
  ['schools.csv', 'id,name,secret\n1,A,"hush-hush', 'row 2'],
  ['schools.csv', '1,A,hush-hush', 'no header row'],
])('a broken %s is refused without being quoted', (name, content, cause) => {
  expect(() => read(content, name)).toThrow(cause)
  expect(() => read(content, name)).not.toThrow('hush')
})
