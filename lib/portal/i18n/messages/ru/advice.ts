export { adviceInRussian as advice } from '@/lib/contract/advice-in-russian'
