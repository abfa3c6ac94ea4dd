import { scenarios } from '../scenarios/index.js'
import { mountWorkbench } from '../workbench/index.js'

mountWorkbench(document.body, { scenarios, docs: 'manual/index.html' })
