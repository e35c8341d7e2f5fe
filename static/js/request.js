// Requests from the modules to the hall.

import { tapEnded } from "./taps.js";

export const csrfHeaders = { "X-CSRFToken": document.body.dataset.csrf };

let writes = 0;
export const isWriting = () => writes > 0;

/**
 * Fetches `url` and returns `{ok, status, statusText, headers, text}`. The status is 0 if no answer
 * came in time. It waits for the end of any tap, so the caller may redraw at once.
 */
export async function request(url, { timeout = 15000, headers, ...options } = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), timeout);
  try {
    const response = await fetch(url, { ...options, headers: { ...csrfHeaders, ...headers }, signal: abort.signal });
    const { ok, status, statusText } = response;
    return { ok, status, statusText, headers: response.headers, text: await response.text() };
  } catch {
    return { ok: false, status: 0 };
  } finally {
    clearTimeout(timer);
    await tapEnded();
  }
}

/**
 * Gets `url`, or posts `fields` to it, and returns `{ok, status, body}`. Returns null if the hall
 * neither accepted nor refused the request, which may or may not have arrived. `poll` is the address
 * that the page polls: the body then has that poll's `html`, if the page has changed.
 */
export async function requestJson(url, fields, poll) {
  const post = fields && { method: "POST", body: new URLSearchParams(fields) };
  const options = { timeout: 8000, headers: { Accept: "application/json", ...(poll && { Redraw: poll }) }, ...post };
  if (post) writes += 1;
  const { ok, status, statusText, headers, text } = await request(url, options);
  if (post) writes -= 1;
  if (!status || status >= 500 || status === 429) return null;
  if (text && headers.get("Content-Type")?.includes("json")) return { ok, status, body: JSON.parse(text) };
  const detail = `That was refused (${status} ${statusText}). Reload and try again.`;
  return { ok, status, body: ok ? { html: text } : { detail } };
}
