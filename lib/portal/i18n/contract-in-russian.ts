import { limits } from '@/lib/contract/limits'

/**
 * The sentences of lib/contract that the event catalog and the API reference show, by their English text.
 * A test names any that is missing here or no longer there.
 */
export const contractInRussian: Record<string, string> = {
  // Events
  'Two or more people are in the lesson, and minutes begin to count.':
    'На уроке двое или больше, начали считаться минуты.',
  'Nobody has been in the lesson for {idle}.': 'Урок опустел, и никто не вернулся. Время ожидания — {idle}.',
  'A person came in. Sent once in 6 hours per person and lesson.':
    'Человек вошёл в урок. Приходит один раз за 6 часов на человека и урок.',
  'The balance has fallen below an hour. Sent once, and again only after it has been an hour or more.':
    'Баланс опустился ниже часа. Приходит один раз; снова — только после того, как на балансе будет час или больше.',
  'The balance has reached 0. Sent once, and again only after it has been more.':
    'Минуты закончились. Приходит один раз; снова — только после пополнения.',
  'You asked for a test.': 'Вы запросили тестовое событие.',
  'The balance was set, topped up or adjusted. Lessons do not cause it.':
    'Баланс задали, пополнили или скорректировали. Списания за уроки этого события не вызывают.',
  "A partner's balance has fallen below an hour.": 'На балансе партнёра осталось меньше часа.',
  "A partner's minutes have run out.": 'У партнёра закончились минуты.',
  "A partner's balance has risen from 0.": 'Баланс партнёра снова больше нуля.',
  "A partner's endpoint has been failing for 15 minutes, or an event ran out of attempts.":
    'Эндпоинт партнёра не принимает события 15 минут, либо у события закончились попытки.',
  'That endpoint takes events again.': 'Этот эндпоинт снова принимает события.',
  'The change, which is negative for a decrease.': 'Изменение в секундах; при уменьшении — отрицательное.',
  "The partner's id.": 'Идентификатор партнёра.',
  'Without its user and password.': 'Без логина и пароля.',
  'When the outage began.': 'Когда начался сбой.',
  "The platform's id of the lesson.": 'Идентификатор урока на платформе.',
  "The partner's own id of the lesson.": 'Идентификатор урока в вашей системе.',
  'When this session began.': 'Когда началось это занятие.',
  'When the last person left.': 'Когда вышел последний участник.',
  'The counted time of this session, rounded up.': 'Учтённое время этого занятия, с округлением вверх.',
  '`full` with video, `board` without.': '`full` — с видео, `board` — без.',
  'Free text, such as `teacher`.': 'Произвольный текст, например `teacher`.',
  'Free text.': 'Произвольный текст.',
  'Seconds left.': 'Остаток в секундах.',
  'The same in minutes, rounded down.': 'Остаток в минутах, с округлением вниз.',

  // Billing
  'What open sessions have taken from the balance. It is not in the ledger yet.':
    'Сколько уже списано за идущие занятия. В операциях этого ещё нет.',
  'Taken from the balance. Null if the session is older than the ledger.':
    'Списано с баланса. `null`, если занятие закончилось до начала учёта операций.',
  'Counted while the balance was 0.': 'Засчитано при нулевом балансе.',
  'Counted while the partner was unmetered.': 'Засчитано, пока баланс не был задан.',
  'The sum of the adjustments for this session.': 'Сумма корректировок по этому занятию.',
  Billing: 'Расчёты',
  "List the ledger's entries, newest first": 'Операции по балансу, начиная с новых',
  'An entry never changes, and is kept as long as its partner.':
    'Запись не меняется и хранится, пока существует партнёр.',
  "Get a month's statement": 'Выписка за месяц',
  'It covers the entries booked in that month. A session is booked when it ends.':
    'В неё входят записи, проведённые в этом месяце. Занятие проводится, когда завершается.',
  "Get a month's figures for each day that has begun": 'Итоги по каждому наступившему дню месяца',
  "Download a month's totals and entries, as CSV or XLSX": 'Скачать итоги и записи месяца в CSV или XLSX',
  'See which months have statements, and how long the balance will last':
    'За какие месяцы есть выписки и на сколько хватит баланса',
  'Set the time zone of statements': 'Задать часовой пояс выписок',
  "An IANA name. By default the partner's own, or else UTC.":
    'Название по IANA. По умолчанию — пояс партнёра, а если он не задан, UTC.',
  'Of the captions in an XLSX file.': 'Язык подписей в файле XLSX.',
  'Written as `YYYY-MM`.': 'В виде `ГГГГ-ММ`.',
  'Counts from 1 within a partner, with no gap.': 'У каждого партнёра нумерация идёт с 1, без пропусков.',
  'Its change to the balance, signed.': 'Изменение баланса, со знаком.',
  'The sum so far, which still includes what open sessions have used. Null while unmetered.':
    'Сумма записей по эту включительно. Время незавершённых занятий из неё ещё не вычтено. `null`, пока баланс не задан.',
  'Always `-seconds` + `uncovered_seconds` + `unmetered_seconds`.':
    'Всегда равно `-seconds` + `uncovered_seconds` + `unmetered_seconds`.',
  'Used at a balance of 0, and not charged.': 'Время при нулевом балансе. Не списано.',
  'Used while no balance was set, and not charged.': 'Время, когда баланс не был задан. Не списано.',
  'The idempotency key, as given.': 'Ключ идемпотентности, как он был передан.',
  'On a `set`: the balance that it made.': 'У записи `set`: каким стал баланс.',
  "On an adjustment for a session, with its lesson's ids.":
    'У корректировки по занятию, вместе с идентификаторами урока.',
  'Booked at this time or later.': 'Проведённые в это время или позже.',
  'Booked before this time.': 'Проведённые до этого времени.',
  'A whole `lesson_id`, `external_id` or `reference`, in its own letter case.':
    '`lesson_id`, `external_id` или `reference` целиком, с учётом регистра.',
  "One session's entry and its adjustments.": 'Запись одного занятия и корректировки по нему.',
  'Signed. It includes `set` and `opening` entries.': 'Со знаком. Включает записи `set` и `opening`.',
  'Opening + top-ups + adjustments - charged.': 'Остаток на начало + пополнения + корректировки − списано.',
  'Charged + uncovered + unmetered.': 'Списано + время при нулевом балансе + время без лимита.',
  "The sum of the webhooks' `minutes`, each of which is rounded up.":
    'Сумма `minutes` из вебхуков, каждое из которых округлено вверх.',
  "The month's first moment.": 'Начало месяца.',
  "The next month's first moment.": 'Начало следующего месяца.',
  "True from 5 minutes after the month's end. A final statement never changes.":
    'Становится `true` через 5 минут после конца месяца. После этого выписка не меняется.',
  'The month that it is now.': 'Текущий месяц.',
  'The month of the first entry, or this one.': 'Месяц первой записи, а если записей нет, текущий.',
  'How many days the rate is taken over: 14, or fewer for a new partner.':
    'За сколько дней взят расход: 14, а у нового партнёра меньше.',
  'The time counted on an average recent day.': 'Сколько времени в среднем засчитывалось за день.',
  'Whole days that the balance lasts at that rate. Null if unmetered, or if nothing was used.':
    'На сколько полных дней хватит баланса при таком расходе. `null`, если баланс не задан или расхода не было.',
  'Started at this time or later.': 'Начавшиеся в это время или позже.',
  'Started before this time.': 'Начавшиеся до этого времени.',

  // Team and alerts
  'Team and alerts': 'Команда и оповещения',
  'List teammates and open invitations': 'Список коллег и приглашений',
  'Invite a teammate': 'Пригласить коллегу',
  'Remove a teammate, or cancel an invitation': 'Удалить коллегу или отменить приглашение',
  "The teammate's or the invitation's id.": 'Идентификатор коллеги или приглашения.',
  'When the invitation lapses.': 'Когда истекает приглашение.',
  'Works once.': 'Работает один раз.',
  'True if it has not taken it yet, and we go on trying.': '`true`, если пока не принял и мы повторим отправку.',
  'Of the mail, by default English, and of the page that it opens.':
    'Язык письма (по умолчанию английский) и страницы, на которую оно ведёт.',
  'Get the addresses for alerts': 'Получить адреса для оповещений',
  'Set the addresses for alerts': 'Задать адреса для оповещений',
  "Change a teammate's role": 'Изменить роль сотрудника',
  'It binds their next request. A team cannot demote its last owner.':
    'Действует со следующего запроса. Понизить последнего владельца команда не может.',
  'What it may do. It cannot be `owner`.': 'Права ключа. Любая роль, кроме `owner`.',
  'The names of the changed settings, or the role given, after the one that it replaces.':
    'Какие настройки изменились или какая роль выдана (перед ней — прежняя).',
  'With none, alerts go to every teammate but the accountants.':
    'Если список пуст, оповещения получает вся команда, кроме бухгалтеров.',
  "By default `owner` for a partner's first person, and then `developer`.":
    'По умолчанию `owner` для первого сотрудника и `developer` для следующих.',
  'Whether the mail server took the mail.': 'Принял ли почтовый сервер письмо.',
  "The teammate's id.": 'Идентификатор сотрудника.',
  'False if the service has no mail server.': '`false`, если у сервиса нет почтового сервера.',

  // Endpoints
  'Default endpoint': 'Основной эндпоинт',
  'Delete the default endpoint': 'Удалить основной эндпоинт',
  'Its pending deliveries are cancelled.': 'Его доставки, которые ещё в очереди, отменяются.',
  'Get the default endpoint': 'Получить основной эндпоинт',
  'Set the default endpoint': 'Задать основной эндпоинт',
  'Changes the oldest live endpoint, or creates one. Its secret and any omitted setting stay.':
    'Меняет самый старый боевой эндпоинт или создаёт новый. Секрет и не указанные настройки остаются прежними.',
  'Send a test event': 'Отправить тестовое событие',
  'Goes to the default endpoint alone, whatever its filter. With no endpoint it still reaches the feed.':
    'Приходит только на основной эндпоинт, независимо от фильтра. Если эндпоинта нет, всё равно попадает в ленту.',
  Endpoints: 'Эндпоинты',
  'Add an endpoint': 'Добавить эндпоинт',
  'Delete an endpoint': 'Удалить эндпоинт',
  'Get an endpoint': 'Получить эндпоинт',
  'Show the signing secret': 'Показать секрет подписи',
  'List endpoints, oldest first': 'Список эндпоинтов, от старых к новым',
  'Count what a recovery would send': 'Посчитать пропущенные события',
  'After a recovery, the same call shows its progress.':
    'Когда досылка запущена, этот же запрос показывает, сколько осталось.',
  'Send every missed event': 'Дослать пропущенные события',
  "Covers each real event that fits the endpoint's present filter and was not delivered to it.":
    'Отправляет все настоящие события, которые подходят под текущий фильтр эндпоинта и не были ему доставлены.',
  'Replace the signing secret': 'Сменить секрет подписи',
  'Requests carry both signatures for the overlap. During an overlap, only a rotation with 0 is allowed.':
    'В переходный период в запросах обе подписи. Пока он идёт, сменить секрет можно только со значением 0.',
  'Send a test event or a sample': 'Отправить тест или пример события',
  'Only a sandbox endpoint takes a type other than `webhook.test`.':
    'Любой тип, кроме `webhook.test`, можно отправить только в песочницу.',
  'Change, pause or resume an endpoint': 'Изменить, приостановить или возобновить эндпоинт',
  'Stored credentials never follow the URL to another host or port: give them again, or remove them.':
    'При смене хоста или порта сохранённые пароль и заголовки не переносятся: передайте их заново или удалите.',
  'With any user and password masked.': 'Логин и пароль скрыты.',
  'With their values masked.': 'Значения скрыты.',
  'Set while a rotated secret still overlaps.': 'Заполнено, пока действует прежний секрет.',
  'In an overlap: the last delivery passed only with the old secret last.':
    'В переходный период: последняя доставка прошла, только когда последней стояла подпись старым секретом.',
  "Lengthen or end the previous secret's overlap": 'Продлить или отозвать прежний секрет',
  'A secret that has ended cannot be brought back.': 'Истёкший или отозванный секрет вернуть нельзя.',
  'How long it still works, from now. 0 ends it.': 'Сколько ещё он действует, считая с этого момента. 0 отзывает его.',
  'Grows by one with each rotation of the secret.': 'Растёт на единицу при каждой смене секрета.',
  '`idle` until the present URL takes an event, or a real one fails.':
    '`idle` — нынешний адрес ещё ничего не принял, и сбоев с настоящими событиями не было.',
  'The first failure of a real event since the last delivery.':
    'Первая ошибка с настоящим событием после последней успешной доставки.',
  'Real events whose attempts ran out. They arrive only if you recover them.':
    'Настоящие события, у которых закончились попытки. Они придут, только если их дослать.',
  [`Counted up to ${limits.backlogCount} for an endpoint.`]: `Считаются до ${limits.backlogCount} на эндпоинт.`,
  'When we accepted the first of them.': 'Когда мы приняли первое из них.',
  'From then on, the first of them may be erased.': 'С этого момента первое из них может быть удалено.',
  'The last of them.': 'Последнее из них.',
  'Set while a 429, or a 503 with `Retry-After`, holds back all but tests.':
    'Заполнено, пока после ответа 429 или 503 с `Retry-After` мы отправляем только тесты.',
  'Set while such answers slow the endpoint down to this rate.':
    'Сколько запросов в секунду мы отправляем, пока такие ответы замедляют эндпоинт.',
  [`Deliveries that wait, counted up to ${limits.backlogCount}.`]: `Доставки в очереди. Считаем до ${limits.backlogCount}.`,
  [`An https:// URL of at most ${limits.urlLength} characters. A user and password in it become Basic auth.`]: `Адрес с \`https://\`, до ${limits.urlLength} символов. Логин и пароль из него передаются как Basic-аутентификация.`,
  'The types to send. Null is all but the added ones, and `["*"]` is all, added ones too.':
    'Какие типы отправлять: `null` — все, кроме дополнительных, `["*"]` — все вместе с дополнительными.',
  'Extra request headers. They replace the stored ones; a masked value keeps its stored value.':
    'Свои заголовки. Заменяют сохранённые; если передать маску, значение останется прежним.',
  'How many requests may be open at once.': 'Сколько запросов можно отправлять одновременно.',
  'A sandbox endpoint gets samples on request, and no real events.':
    'Песочница получает только примеры по запросу, без настоящих событий.',
  "The endpoint's id.": 'Идентификатор эндпоинта.',
  'Events accepted at or after this moment.': 'События, принятые начиная с этого момента.',
  'Leaves out events with a higher id.': 'События с большим `id` не учитываются.',
  'The last id that was looked at. Pass it on, and later events stay out.':
    'Последний просмотренный `id`. Передайте его дальше, и более поздние события не добавятся.',
  'Only events whose attempts ran out, as `health.missed` counts them.':
    'Только события, у которых закончились попытки, — те, что считает `health.missed`.',
  'Stays true through a resend that fails: the endpoint has the event.':
    'Остаётся `true` и после неудачного повтора: событие у эндпоинта есть.',
  'Events that the endpoint should have and has not got.': 'Сколько событий не дошло до эндпоинта.',
  'How many of them are still being tried.': 'Сколько из них ещё в очереди.',

  // Source addresses

  // Checks
  'Check an endpoint': 'Проверить эндпоинт',
  "Looks at the name, address and certificate, then sends valid, repeated, forged, stale and unsigned `webhook.test` events with negative ids. Nothing is stored, and the endpoint's health does not change.":
    'Проверяет имя, адрес и сертификат, затем отправляет `webhook.test` с отрицательными `id`: верный, повторный, поддельный, устаревший и без подписи. Ничего не сохраняет и не меняет состояние эндпоинта.',
  'What was seen and, on a failure, how to fix it.': 'Что обнаружено и как это исправить.',
  'The same as a stable word. `skipped` follows an earlier failure.':
    'То же в виде постоянного кода. `skipped` — проверка пропущена из-за ошибки выше.',
  'The facts that `detail` quotes.': 'Значения, упомянутые в `detail`.',

  // The feed and deliveries
  Events: 'События',
  'Get an event': 'Получить событие',
  'An added type goes only to those who ask for it.': 'Дополнительный тип получают только те, кто его запросил.',
  'The same in Russian, if the platform gave it.': 'Описание на русском, если платформа его задала.',
  'An added type appears only when it is named here, or with `*` for all.':
    'Дополнительный тип попадает в ответ, только если указан здесь; `*` — все типы.',
  'List event types, with JSON Schemas and examples': 'Типы событий со схемами и примерами',
  'Read the feed, by rising id': 'Лента событий по возрастанию `id`',
  'If there is no event yet, waits up to so many seconds, and answers as soon as there is one.':
    'Если событий пока нет, ждёт не дольше этого числа секунд и отвечает, как только событие появится.',
  'Pass `next_after` as `after` to go on. That never skips a kept event.':
    'Чтобы читать дальше, передайте `next_after` в `after`. Так вы не пропустите ни одного из хранящихся событий.',
  "The event's id.": 'Идентификатор события.',
  'The JSON Schema of the whole event.': 'JSON Schema всего события.',
  Deliveries: 'Доставки',
  'Get a delivery, with its request and attempts': 'Получить доставку с запросом и попытками',
  'Count attempts over time': 'Статистика попыток по времени',
  'List deliveries, newest event first': 'Список доставок, от новых к старым',
  'How many requests may start in a second, evenly spaced. Null for no limit.':
    'Сколько запросов отправлять в секунду, через равные промежутки. `null` — без ограничения.',
  "Sends each lesson's events one at a time, by rising id.":
    'Отправлять события каждого урока по одному, по возрастанию `id`.',
  'While they do, the rate that it was seen to take: a value for `max_per_second`.':
    'Пока это так — скорость, с которой эндпоинт справлялся. Подходит для `max_per_second`.',
  'On an `ordered` endpoint, the pending event just ahead of this one.':
    'У эндпоинта с `ordered` — событие, которое стоит в очереди прямо перед этим.',
  'The first of those that are ahead. Skip it to let the next one go.':
    'Первое из стоящих впереди. Пропустите его, и уйдёт следующее.',
  'Stop trying a pending delivery': 'Пропустить доставку, которая ждёт отправки',
  'It becomes `cancelled`, and on an `ordered` endpoint the next in its line goes.':
    'Она получает статус `cancelled`, а у эндпоинта с `ordered` уходит следующая в очереди.',
  'Send a delivery again': 'Отправить ещё раз',
  'It gets the whole retry schedule again, and its attempts number on.':
    'Расписание повторов начинается заново, а нумерация попыток продолжается.',
  "The delivery's id.": 'Идентификатор доставки.',
  'When we accepted the event.': 'Когда мы приняли событие.',
  'With the last signature, if any, and credentials masked.':
    'С последней подписью, если она была. Учётные данные скрыты.',
  'The exact text that is signed and sent.': 'Именно тот текст, который мы подписываем и отправляем.',
  'Oldest first.': 'От старых к новым.',
  'Where this attempt went.': 'Куда ушёл запрос.',
  'The X-Whiteboard-Signature that it carried.': 'Значение `X-Whiteboard-Signature` в этой попытке.',
  'The first 4 KiB.': 'Первые 4 КиБ.',
  "A redirect's target.": 'Куда вёл редирект.',
  'The exact cause, such as `CERT_HAS_EXPIRED` or `ECONNREFUSED`.':
    'Точная причина, например `CERT_HAS_EXPIRED` или `ECONNREFUSED`.',
  'The stage at which it failed.': 'Этап, на котором произошла ошибка.',
  'Milliseconds in each stage of its last request. Null for a delivery on a kept-alive connection.':
    'Длительность этапов последнего запроса в миллисекундах. `null` для доставки по уже открытому соединению.',
  "A few of the answer's headers, if it has a diagnosis. Cookies have no values.":
    'Несколько заголовков ответа, если у попытки есть диагноз. Значения `Set-Cookie` скрыты.',
  'Why the request went again within this attempt, once for each time.':
    'Причина каждого повтора запроса внутри этой попытки.',
  'More causes may be added.': 'Список причин может пополняться.',
  'The URL to give the endpoint, where that is the fix.': 'Новый адрес эндпоинта, если исправление в этом.',
  'Where the next attempt would go.': 'Куда уйдёт следующая попытка.',
  'Attempts answered with 2xx.': 'Попытки с ответом 2xx.',
  'All other attempts.': 'Все остальные попытки.',
  'The mean duration of those attempts.': 'Средняя длительность этих попыток.',
  'The status code of the last attempt.': 'Код ответа в последней попытке.',
  "An event's id, `lesson_id` or `external_id`, whole unless `match` says otherwise.":
    'Идентификатор события, `lesson_id` или `external_id` — целиком, если в `match` не указано иное.',
  'With `part`, `q` is a part of a `lesson_id` or `external_id` in any letter case, or the link of a delivery. `auto` is `whole` if an event has that id, and else `part`.':
    'При `part` в `q` можно передать часть `lesson_id` или `external_id` в любом регистре либо ссылку на доставку. `auto` работает как `whole`, если есть событие с таким идентификатором, а иначе как `part`.',
  'Accepted at or after this moment.': 'Приняты начиная с этого момента.',
  'Accepted before this moment.': 'Приняты до этого момента.',

  // Keys and the audit log
  'API keys': 'Ключи API',
  'Make an API key': 'Создать ключ',
  'List API keys': 'Список ключей',
  'Revoke an API key': 'Отозвать ключ',
  'Shown only this once.': 'Показывается только один раз.',
  "The key's id.": 'Идентификатор ключа.',
  'Null for an imported key.': 'У импортированного ключа — `null`.',
  'To the minute.': 'С точностью до минуты.',
  'From then on it gets 401 with the code `key_expired`. By default never, or with the key of its own kind that makes it.':
    'С этого момента ключ получает 401 с кодом `key_expired`. По умолчанию он бессрочный или истекает вместе с ключом того же вида, которым создан.',
  'The keys that this person made, or that were made with those.':
    'Ключи, которые создал этот человек, и ключи, созданные с их помощью.',
  'Whether the keys that this person made are revoked too.': 'Отозвать ли заодно ключи, которые создал этот человек.',
  'Audit log': 'Журнал действий',
  'See who did what, newest first': 'Кто что делал, от новых записей к старым',
  'Download the audit log, as CSV or XLSX': 'Скачать журнал действий в CSV или XLSX',
  "A part of the actor's name or of the target, in any letter case.":
    'Часть имени автора или названия объекта, в любом регистре.',
  'An action, such as `secret.viewed`, or its first word, such as `secret`.':
    'Действие, например `secret.viewed`, или его первое слово, например `secret`.',
  'Done at this time or later.': 'Совершённые в это время или позже.',
  'Done before this time.': 'Совершённые до этого времени.',
  "An IANA name, for the file's times.": 'Название по IANA: в этом поясе указано время в файле.',
  'An email address, or the name of a key.': 'Адрес почты или название ключа.',
  "What was acted on: an endpoint's URL, or the name of a key.": 'Объект действия: адрес эндпоинта или название ключа.',

  // Lessons
  'Lessons and balance': 'Уроки и баланс',
  'Get the time that is left': 'Узнать остаток',
  "Get a session's timeline: who was in, and which stretches counted":
    'Ход занятия: кто был на уроке и какое время учтено',
  'List the sessions of lessons, newest first': 'Список занятий, от новых к старым',
  'Null if the partner is unmetered.': '`null`, если время не ограничено.',
  "The session's id.": 'Идентификатор занятия.',
  '`waiting` while fewer than two people are in.': '`waiting` — на уроке меньше двух человек.',
  'The counted time, rounded up.': 'Учтённое время, с округлением вверх.',
  "Where the timeline stops: the session's end, or its newest report.":
    'Последний известный момент: конец занятия или самый свежий отчёт платформы.',
  '`silence` if reports stopped with people still in.':
    '`silence` — отчёты перестали приходить, когда на уроке ещё были люди.',
  'In the order they came.': 'В порядке входа.',
  'People are counted by it: two tabs are one person.': 'По нему мы считаем людей: две вкладки — один человек.',
  'They cover the timeline with no gap. The `counted` ones add up to `counted_seconds`.':
    'Отрезки идут без пропусков. Сумма отрезков `counted` равна `counted_seconds`.',
  'A part of the `lesson_id` or `external_id`, in any letter case.':
    'Часть `lesson_id` или `external_id`, без учёта регистра.',
}
