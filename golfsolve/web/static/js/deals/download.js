// Fetching the site's JSON files.

import { InputError } from "../errors.js";

/** The file as the server now has it, whatever the browser has cached. Throws InputError if that fails. */
export async function downloadJson(file, patienceMs) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), patienceMs);
  let response;
  try {
    response = await fetch(file, { cache: "no-cache", signal: patience.signal });
    if (response.ok) return await response.json();
  } catch (error) {
    throw new InputError(error instanceof SyntaxError ? "it is not valid JSON" : "the server did not answer");
  } finally {
    clearTimeout(timer);
  }
  throw new InputError(response.status === 404 ? "it is missing" : `the server answered ${response.status}`);
}
