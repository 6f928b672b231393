import { setTimeout as sleep } from 'node:timers/promises'
import { markHandled, waitingEvents } from './inbox.mjs'

/**
 * Your own work goes here. A crash just after it repeats it, so key what it writes by the event's id.
 * @param {import('@whiteboard-studio/partner').WebhookEvent} event
 */
async function handleEvent(event) {
  if (event.type === 'lesson.ended') console.log(`Lesson ${event.data.lesson_id} took ${event.data.minutes} minutes`)
}

while (true) {
  for (const event of await waitingEvents()) {
    try {
      await handleEvent(event)
      await markHandled(event)
      console.log(`handled ${event.id}`)
    } catch (error) {
      // The event waits for the next round, and holds up no other.
      console.error(`Event ${event.id} failed:`, error)
    }
  }
  await sleep(1000)
}
