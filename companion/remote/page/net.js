// Requests to the computer. Addresses are relative, so each one carries the page's secret.

// A request that takes longer is given up, so that a Wi-Fi drop never leaves the page waiting.
const PATIENCE_MS = 2500;
export const PHOTO_PATIENCE_MS = 20000;

// The computer answered, and said no.
export class Refusal extends Error {
  constructor(status, text) {
    super(text);
    this.status = status;
  }
}

// Kept, so that this phone is still the camera after a reload.
const phone = (() => {
  const fresh = crypto.getRandomValues(new Uint32Array(3)).join("-");
  try {
    return (localStorage.phone ??= fresh);
  } catch {
    return fresh;
  }
})();

export async function send(route, body, patience = PATIENCE_MS) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), patience);
  try {
    const method = body === undefined ? "GET" : "POST";
    const response = await fetch(`${route}?phone=${phone}`, { method, body, signal: stop.signal });
    const text = await response.text();
    if (!response.ok) throw new Refusal(response.status, text);
    return text;
  } finally {
    clearTimeout(timer);
  }
}

export const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));
