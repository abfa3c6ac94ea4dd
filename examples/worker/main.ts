// The page only draws. Each frame it asks the worker for the next positions.
const worker = new Worker(new URL('./simulation.ts', import.meta.url), { type: 'module' })
const pen = document.querySelector('canvas')?.getContext('2d') as CanvasRenderingContext2D
const output = document.querySelector('output') as HTMLOutputElement
let last = performance.now()

worker.addEventListener('message', ({ data }: MessageEvent<{ tick: number; places: Float32Array }>) => {
  pen.clearRect(0, 0, 600, 600)
  for (let at = 0; at < data.places.length; at += 2) pen.fillRect(data.places[at], data.places[at + 1], 3, 3)
  if (data.tick > 30) output.value = `${data.places.length / 2} birds are flying in a worker.`
  requestAnimationFrame((now) => {
    worker.postMessage(Math.max(0, now - last) / 1000)
    last = now
  })
})
worker.postMessage(0)
