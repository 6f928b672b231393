export { CenteredPage as default } from '@/lib/ui/centered-page'
