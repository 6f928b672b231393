export { WhiteboardApiError, type Fault, type Problem } from './api/api-error'
export type * from './api/books'
export { createClient, type ClientOptions, type WhiteboardClient } from './api/create-client'
export type * from './api/resources'
export type * from './events'
export { explainRefusal, parseWebhook, type Refusal, type RefusalReason, type WebhookRequest } from './parse-webhook'
export {
  createPlatformClient,
  type CloseOptions,
  type PlatformClient,
  type PlatformOptions,
} from './platform/create-platform-client'
export type { Id, Lesson, LessonOptions, Participant } from './platform/lesson'
export { WhiteboardPlatformError, type PlatformErrorCode } from './platform/platform-error'
export type * from './platform/resources'
export { signSample, type SignedSample } from './sign-sample'
export { signWebhook } from './signature'
