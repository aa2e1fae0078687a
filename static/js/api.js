// Calls to the HTTP API. A failure is an Error whose message can be shown.
import { t } from "./site.js";

/** The server answered, and said no. */
export class Refusal extends Error {
  status = 0;
}

/**
 * @param {string} path
 * @param {object} [body] makes it a POST
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function api(path, body, signal) {
  const headers = { "Content-Type": "application/json" };
  const request = body && { method: "POST", headers, body: JSON.stringify(body) };
  let response;
  let reply;
  try {
    response = await fetch(`/api/${path}`, { ...request, signal });
    reply = await response.json();
  } catch {
    throw new Error(t("The server cannot be reached. Check your connection."));
  }
  if (!response.ok) throw Object.assign(new Refusal(reply.message), { status: response.status });
  return reply;
}

/**
 * Sign in as a guest, if the form asked for a name.
 * @param {HTMLFormElement} form
 */
export async function signInFrom(form) {
  const name = new FormData(form).get("name");
  if (name !== null) await signInAsGuest(`${name}`);
}

/** @param {string} name */
export function signInAsGuest(name) {
  return api("guest", { name, keep_account: true });
}

/** Tells one request, or one tab, from another. It is no secret. */
export function randomKey() {
  return Math.random().toString(36).slice(2);
}
