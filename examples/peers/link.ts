/** A one-way stand-in for a network. It delays packets unevenly, so that they overtake each other, and loses some. */
export class Link<Packet> {
  private flying: { due: number; text: string }[] = []
  private now = 0

  /** The delay is in ticks, and the loss is a share of the packets. */
  constructor(
    private readonly quality: { delay: number; loss: number },
    private readonly random = Math.random,
  ) {}

  /** Sends one packet, lets a tick pass, and returns those that arrive. */
  exchange(packet: Packet): Packet[] {
    const { delay, loss } = this.quality
    if (this.random() >= loss)
      this.flying.push({ due: this.now + delay * (0.75 + this.random() / 2), text: JSON.stringify(packet) })
    const arrived = this.flying.filter(({ due }) => due <= this.now)
    this.flying = this.flying.filter(({ due }) => due > this.now)
    this.now++
    return arrived.map(({ text }) => JSON.parse(text) as Packet)
  }
}
