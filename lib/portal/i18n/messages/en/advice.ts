export { advice } from '@/sdk/node/src/diagnosis/advice'
