/*
 * These libraries are published as CommonJS and as UMD, which neither an import map nor every bundler can load.
 * The build replaces this file's output with one ES module that holds them.
 */
export { printParseErrorCode, visit } from 'jsonc-parser'
export { SaxesParser } from 'saxes'
