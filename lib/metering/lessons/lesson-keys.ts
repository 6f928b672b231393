import { hash } from 'node:crypto'

const digest = (text: string) => hash('sha256', text).slice(0, 32)

// A partner's id has no "/", so two different pairs never spell the same text.
export const lessonKeyOf = (partnerId: string, lessonId: string) => digest(`${partnerId}/${lessonId}`)

export const sessionIdOf = (lessonKey: string, startedAt: number) => digest(`${lessonKey}/${startedAt}`)
