import { assetUrl } from "#site/places";

/** Has `service-worker.ts` keep this release. Browsers allow that over HTTPS and on loopback. */
export async function keepOffline(): Promise<void> {
  try {
    const workers = navigator.serviceWorker;
    const registration = await workers.register(assetUrl("service-worker.js"));
    registration.active?.postMessage(document.documentElement.dataset.release);
    await registration.update();
  } catch {
    // There is no network, or the browser forbids it. The page works as well without.
  }
}
