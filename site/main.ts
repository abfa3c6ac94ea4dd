// The manual's own script. Scenes and diagrams are loaded as they come into view.
async function show(element: HTMLElement): Promise<void> {
  if (element.dataset.file) return (await import('./scenes.js')).showScene(element)
  const { default: mermaid } = await import('mermaid')
  mermaid.initialize({ startOnLoad: false, theme: 'neutral' })
  await mermaid.run({ nodes: [element] })
}

const observer = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter(({ isIntersecting }) => isIntersecting)) {
    observer.unobserve(target)
    void show(target as HTMLElement)
  }
})
for (const element of document.querySelectorAll('.scene, .mermaid')) observer.observe(element)
