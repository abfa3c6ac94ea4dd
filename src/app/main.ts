import { scenarios } from '../scenarios/index.js'
import { mountWorkbench } from '../workbench/index.js'

mountWorkbench(document.body, { scenarios, docs: 'docs/README.html' })
