// The build puts a copy of Preact in this file's place, so that no user has to install it.
export { Component, Fragment, h, render, type ComponentChildren, type VNode } from 'preact'
