import type { Transport } from "../../engine/transport.ts";

/** Real milliseconds: until the reader is offered a stop, and until a stop ends the Worker. */
const STALLED_AFTER = 2000;
const GRACE_AFTER_STOP = 300;

/**
 * Code in an endless loop never lets the engine answer, so only ending the Worker stops it.
 * Returns the function that ends the watch.
 */
export function watchForLoop(
  engine: Transport,
  signal: AbortSignal,
  onStall: () => void,
): () => void {
  const timers = [setTimeout(onStall, STALLED_AFTER)];
  const stop = () => timers.push(setTimeout(() => engine.restart?.(), GRACE_AFTER_STOP));
  signal.addEventListener("abort", stop);
  return () => {
    signal.removeEventListener("abort", stop);
    timers.forEach(clearTimeout);
  };
}
