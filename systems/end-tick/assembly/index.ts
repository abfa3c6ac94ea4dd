export { turnHeadings } from './headings'
